/* Keccak's operations on words, for assembly with Zbkb. */
#include "../keccak_rotations.inc"

/* These convert the lane in a0 and a1, as keccak_words.h does. It changes a2. */
.macro prepare_interleaving
.endm

.macro interleave
    unzip a2, a0
    unzip a1, a1
    pack a0, a2, a1
    srli a2, a2, 16
    srli a1, a1, 16
    pack a1, a2, a1
.endm

.macro deinterleave
    pack a2, a0, a1
    srli a0, a0, 16
    srli a1, a1, 16
    pack a1, a0, a1
    zip a0, a2
    zip a1, a1
.endm
