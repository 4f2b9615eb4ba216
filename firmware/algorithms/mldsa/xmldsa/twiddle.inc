/* The macros of software/twiddle.inc with XMlDsa. A twiddle factor is kept times 2^32, and under q/2
 * in size, so a product of any word is under 3q/4. */
#include "xmldsa.h"
#include "zeta.inc"

#define W t1

.equ TWIDDLE_BYTES, 4

.macro twiddle index, factor=1
    zeta \index, ((\factor)<<32)
    .word .Lzeta
.endm

.macro prepare_multiply
.endm

.macro load_twiddle index, base
    lw W, 4 * (\index)(\base)
.endm

.macro multiply to, from
    mldsamul \to, \from, W
.endm
