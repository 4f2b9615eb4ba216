/* Rotations and byte order in base instructions. */

/* Sets the register that swap_bytes takes as `mask`. */
.macro prepare_swap mask
    li \mask, 0x00ff00ff
.endm

/* Swaps the bytes of each half, then the halves. */
.macro swap_bytes x, mask, scratch
    and \scratch, \x, \mask
    slli \scratch, \scratch, 8
    srli \x, \x, 8
    and \x, \x, \mask
    or \x, \x, \scratch
    slli \scratch, \x, 16
    srli \x, \x, 16
    or \x, \x, \scratch
.endm

/* to = x rotated right by a, XOR by b, XOR rotated or shifted by c. Clobbers TMP2. */
.macro mix32 to, x, a, b, c, third
    srli \to, \x, \a
    xor_term \to, slli, \x, 32-\a
    xor_term \to, srli, \x, \b
    xor_term \to, slli, \x, 32-\b
    xor_term \to, srli, \x, \c
    .ifc \third, rotate
        xor_term \to, slli, \x, 32-\c
    .endif
.endm

/* XORs in one half of a 64-bit rotation, from the same half of the operand and the other. */
.macro xor_rotated_half to, same, other, n
    .if \n < 32
        xor_term \to, srli, \same, \n
        xor_term \to, slli, \other, 32-\n
    .else
        xor_term \to, srli, \other, \n-32
        xor_term \to, slli, \same, 64-\n
    .endif
.endm

/* One half of mix64, in which a is below 32. */
.macro mix_half to, same, other, a, b, c, third
    srli \to, \same, \a
    xor_term \to, slli, \other, 32-\a
    xor_rotated_half \to, \same, \other, \b
    .ifc \third, rotate
        xor_rotated_half \to, \same, \other, \c
    .else
        xor_term \to, srli, \same, \c
    .endif
.endm

/* As mix32, from high:low to TMP1:TMP0. A shift and a rotation have the same low half. */
.macro mix64 high, low, a, b, c, third
    mix_half TMP0, \low, \high, \a, \b, \c, rotate
    mix_half TMP1, \high, \low, \a, \b, \c, \third
.endm
