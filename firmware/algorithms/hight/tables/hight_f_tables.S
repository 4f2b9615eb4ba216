#include "assembly.h"

/* The XOR of a byte rotated left by a, by b and by c. */
.macro rotations a, b, c
    .set twice, 0
    .rept 256
        .byte ((twice >> (8 - \a)) ^ (twice >> (8 - \b)) ^ (twice >> (8 - \c))) & 0xff
        .set twice, twice + 0x0101
    .endr
.endm

.globl hight_f_tables
table hight_f_tables
    rotations 1, 2, 7
    rotations 3, 4, 6
end_table hight_f_tables
