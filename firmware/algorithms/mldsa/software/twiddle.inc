/* Products by a twiddle factor, for fast/ntt.S on the base ISA.
 *
 * A twiddle factor w comes with w' = round(w * 2^32 / q), and x * w mod q is Barrett's
 * x * w - floor(x * w' / 2^32) * q. That takes a cycle less than Montgomery's product, and lies
 * within |x| q / 2^33 of [0, q). So a layer of the NTT adds at most 1.01 q to the size, and the
 * inverse, whose last layer multiplies everything, ends between -q/4 and 5q/4. */
#include "zeta.inc"

#define MODULUS t0
#define W t1
#define W_SCALED t2
#define QUOTIENT t3

.equ TWIDDLE_BYTES, 8

.macro twiddle index, factor=1
    zeta \index, \factor
    /* Adding q * 2^32 keeps the dividend positive, and changes nothing in a word. */
    .word .Lzeta, ((((.Lzeta + Q) << 32) + Q / 2) / Q) & 0xffffffff
.endm

.macro prepare_multiply
    li MODULUS, Q
.endm

.macro load_twiddle index, base
    lw W, 8 * (\index)(\base)
    lw W_SCALED, 8 * (\index) + 4(\base)
.endm

.macro multiply to, from
    mulh QUOTIENT, \from, W_SCALED
    mul \to, \from, W
    mul QUOTIENT, QUOTIENT, MODULUS
    sub \to, \to, QUOTIENT
.endm
