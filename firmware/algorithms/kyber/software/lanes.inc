/* Arithmetic modulo q for assembly on the base ISA. lanes.h explains the methods. Macros on
 * "lanes" work on both halves of a word, and those on a "lane" on a register that has one value.
 * They may change SCRATCH. A `prepare` macro loads the constants of those that follow it. */
#include "registers.inc"

#define Q CONSTANT_0

/* Sets .Ltwiddle. */
.macro as_twiddle z
    .set .Ltwiddle, (((\z) << 32) + KYBER_Q - 1) / KYBER_Q
.endm

.equ TWIDDLE_BYTES, 4
#define LOAD_TWIDDLE lw

/* The NTT. A difference is a plain one, so the caller adds `bias` to keep its lanes positive. */

.macro prepare_bias multiple
    li CONSTANT_2, IN_BOTH_LANES(\multiple * KYBER_Q)
.endm

.macro prepare_ntt multiple
    li Q, KYBER_Q
    li CONSTANT_1, 0xffff
    prepare_bias \multiple
    li CONSTANT_3, IN_BOTH_LANES(15)
.endm

.macro lanes_bias x
    add \x, \x, CONSTANT_2
.endm

.macro lanes_add to, a, b
    add \to, \a, \b
.endm

.macro lanes_subtract to, a, b
    sub \to, \a, \b
.endm

.macro lane_times to, x, z
    mul \to, \x, \z
    mulhu \to, \to, Q
.endm

.macro lanes_times to, x, z
    srli SCRATCH, \x, 16
    and \to, \x, CONSTANT_1
    lane_times \to, \to, \z
    lane_times SCRATCH, SCRATCH, \z
    join_lanes \to, \to, SCRATCH
.endm

/* From below 16q to below 4q, or from below 4q to below 2q. */
.macro lanes_trim x
    srli SCRATCH, \x, 12
    and SCRATCH, SCRATCH, CONSTANT_3
    mul SCRATCH, SCRATCH, Q
    sub \x, \x, SCRATCH
.endm

/* Products, which stay whole until Barrett's reduction brings them below 2q. */

.macro prepare_products
    li Q, KYBER_Q
    li CONSTANT_1, (1 << 32) / KYBER_Q
.endm

.macro load_lanes low, high, offset, base
    lhu \low, \offset(\base)
    lhu \high, \offset + 2(\base)
.endm

.macro lane_multiply to, a, b
    mul \to, \a, \b
.endm

.macro lane_reduce x
    mulhu SCRATCH, \x, CONSTANT_1
    mul SCRATCH, SCRATCH, Q
    sub \x, \x, SCRATCH
.endm

/* Both results go to `low`. Changes `high` and `spare`. */
.macro lanes_from_words low, high, spare
    mulhu SCRATCH, \low, CONSTANT_1
    mulhu \spare, \high, CONSTANT_1
    slli \spare, \spare, 16
    add SCRATCH, SCRATCH, \spare
    mul SCRATCH, SCRATCH, Q
    slli \high, \high, 16
    add \low, \low, \high
    sub \low, \low, SCRATCH
.endm

.macro lane_negate x
    sub \x, Q, \x
.endm

/* Coding. `lane_compress` to 12 bits is the reduction of ByteEncode. Up to 5 bits, the value is
 * the top of the fraction x / q: for x below 8q, that is off by less than 2^14 / 2^32, and no
 * fraction comes within 2^-d / 2q of a tie. For more bits it halves x 2^(d + 1) / q, which it
 * has exactly, rounded down. */

.macro prepare_compress bits
    .if \bits == 12
        li Q, KYBER_Q
        as_twiddle 1
        li CONSTANT_1, .Ltwiddle
    .elseif \bits <= 5
        li CONSTANT_0, (1 << 32) / KYBER_Q
        li CONSTANT_1, 1 << (31 - \bits)
    .else
        as_twiddle 1 << 11
        li CONSTANT_0, .Ltwiddle
    .endif
.endm

.macro lane_compress x, bits
    .if \bits == 12
        lane_times \x, \x, CONSTANT_1
    .elseif \bits <= 5
        mul \x, \x, CONSTANT_0
        add \x, \x, CONSTANT_1
        srli \x, \x, 32 - \bits
    .else
        .if \bits > 10
            slli \x, \x, \bits - 10
        .endif
        mulhu \x, \x, CONSTANT_0
        addi \x, \x, 1
        srli \x, \x, 1
        andi \x, \x, (1 << \bits) - 1
    .endif
.endm

.macro load_compressed low, high, offset, base, bits
    load_lanes \low, \high, \offset, \base
    lane_compress \low, \bits
    lane_compress \high, \bits
.endm

.macro prepare_decode
.endm

.macro lanes_from_12_bits x
.endm

/* Sampling. `cbd_count` works on 32 bits for eta = 2, and on the low 24 for eta = 3. */

.macro prepare_cbd eta
    .set .Lfields, 0x11111111
    .if \eta == 3
        .set .Lfields, 0x041041
    .endif
    li CONSTANT_0, .Lfields * (1 + (1 << \eta))
    li CONSTANT_1, .Lfields * 3
    li CONSTANT_2, .Lfields * \eta
    li CONSTANT_3, IN_BOTH_LANES(KYBER_Q - \eta)
    li CONSTANT_4, 7 << 16
.endm

.macro cbd_count x, eta, spare
    srli SCRATCH, \x, 1
    and SCRATCH, SCRATCH, CONSTANT_0
    .if \eta == 3
        srli \spare, \x, 2
        and \spare, \spare, CONSTANT_0
        add SCRATCH, SCRATCH, \spare
    .endif
    and \x, \x, CONSTANT_0
    add \x, \x, SCRATCH
    srli SCRATCH, \x, \eta
    and SCRATCH, SCRATCH, CONSTANT_1
    and \x, \x, CONSTANT_1
    add \x, \x, CONSTANT_2
    sub \x, \x, SCRATCH
.endm

.macro cbd_lanes to, counted, eta
    slli SCRATCH, \counted, 16 - 2 * \eta
    and SCRATCH, SCRATCH, CONSTANT_4
    andi \to, \counted, 7
    or \to, \to, SCRATCH
    add \to, \to, CONSTANT_3
.endm
