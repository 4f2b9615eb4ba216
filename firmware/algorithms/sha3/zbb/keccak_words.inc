/* Keccak's operations on words, for assembly with Zbb. */
#include "../keccak_rotations.inc"
#include "bit_manipulation.h"

/* These convert the lane in a0 and a1, as keccak_words.h does. They change a2, and keep their masks
 * in t2 to t6. */
.macro prepare_interleaving
    li t2, 0x0000ffff
    li t3, 0x00ff00ff
    li t4, 0x0f0f0f0f
    li t5, 0x33333333
    li t6, 0x55555555
.endm

.macro swap_bits turn, mask
    exchange_rotated a0, a1, a0, a1, \turn, \mask, a2
.endm

.macro interleave
    swap_bits 0-16, t2
    swap_bits 16-8, t3
    swap_bits 8-4, t4
    swap_bits 4-2, t5
    swap_bits 2-1, t6
    rori a1, a1, 1
.endm

.macro deinterleave
    swap_bits 0-1, t6
    swap_bits 1-2, t5
    swap_bits 2-4, t4
    swap_bits 4-8, t3
    swap_bits 8-16, t2
    rori a1, a1, 16
.endm
