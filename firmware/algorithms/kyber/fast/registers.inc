/* The registers that the macros of lanes.inc may use, and what both variants share. */
#include "assembly.h"
#include "parameters.h"

#define SCRATCH a5
#define CONSTANT_0 t0
#define CONSTANT_1 t1
#define CONSTANT_2 t2
#define CONSTANT_3 a3
#define CONSTANT_4 t3 /* only in sampling */

.equ POLY_BYTES, 2 * KYBER_N

/* May change `high`. Zbkb is there if the symmetric functions use it. */
.macro join_lanes to, low, high
#ifdef __riscv_zbkb
    pack \to, \low, \high
#else
    slli \high, \high, 16
    or \to, \low, \high
#endif
.endm

/* Applies lw or sw to each of the registers, at consecutive words of the frame. */
.macro each_saved instruction, registers:vararg
    .set .Lslot, 0
    .irp register, \registers
        \instruction \register, .Lslot(sp)
        .set .Lslot, .Lslot + 4
    .endr
.endm

/* Sets .Lzeta to 17^(sign * BitRev7(index)) mod q (FIPS 203, section 4.3). */
.macro zeta index, sign=1
    .set .Lzeta, 1
    .set .Lsquare, 17
    .if \sign < 0
        .set .Lsquare, 1175 /* 17 * 1175 = 6q + 1 */
    .endif
    .irp bit, 6, 5, 4, 3, 2, 1, 0
        .if ((\index) >> \bit) & 1
            .set .Lzeta, .Lzeta * .Lsquare % KYBER_Q
        .endif
        .set .Lsquare, .Lsquare * .Lsquare % KYBER_Q
    .endr
.endm
