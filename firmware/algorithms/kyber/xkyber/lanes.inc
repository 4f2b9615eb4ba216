/* The macros of software/lanes.inc with XKyber. Every lane is below q, so nothing is left to bias,
 * trim or reduce. An instruction on one lane ignores the other. */
#include "registers.inc"
#include "xkyber.h"

.irp name, prepare_bias, prepare_ntt, lanes_bias, lanes_trim, prepare_products, lane_reduce, \
        prepare_cbd, cbd_count
    .macro \name ignored:vararg
    .endm
.endr

.macro as_twiddle z
    .set .Ltwiddle, \z
.endm

.equ TWIDDLE_BYTES, 2
#define LOAD_TWIDDLE lhu

.macro lanes_add to, a, b
    kyberadd \to, \a, \b
.endm

.macro lanes_subtract to, a, b
    kybersub \to, \a, \b
.endm

.macro lanes_times to, x, z
    srli SCRATCH, \x, 16
    kybermul \to, \x, \z
    kybermul SCRATCH, SCRATCH, \z
    join_lanes \to, \to, SCRATCH
.endm

.macro load_lanes low, high, offset, base
    lw \low, \offset(\base)
    srli \high, \low, 16
.endm

.macro lane_multiply to, a, b
    kybermul \to, \a, \b
.endm

.macro lanes_from_words low, high, spare
    join_lanes \low, \low, \high
.endm

.macro lane_negate x
    kybersub \x, zero, \x
.endm

.macro prepare_compress bits
    .if \bits != 12
        li CONSTANT_0, \bits
    .endif
.endm

.macro load_compressed low, high, offset, base, bits
    .if \bits == 12
        lhu \low, \offset(\base)
        lhu \high, \offset + 2(\base)
    .else
        load_lanes \low, \high, \offset, \base
        kybercompress \low, \low, CONSTANT_0
        kybercompress \high, \high, CONSTANT_0
    .endif
.endm

.macro prepare_decode
    li CONSTANT_1, IN_BOTH_LANES(0x800)
.endm

.macro lanes_from_12_bits x
    and SCRATCH, \x, CONSTANT_1
    xor \x, \x, SCRATCH
    kyberadd \x, \x, SCRATCH
.endm

.macro cbd_lanes to, counted, eta
    kybercbd\eta \to, \counted
.endm
