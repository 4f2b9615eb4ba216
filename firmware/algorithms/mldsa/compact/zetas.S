/* The twiddle factors times 2^32, for Montgomery's products. */
#include "zeta.inc"

.globl poly_zetas
table poly_zetas
    .set .Lindex, 0
    .rept 256
        zeta .Lindex, (1<<32)
        .word .Lzeta
        .set .Lindex, .Lindex + 1
    .endr
end_table poly_zetas
