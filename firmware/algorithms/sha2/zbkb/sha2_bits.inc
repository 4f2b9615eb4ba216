/* Rotations and byte order with Zbkb or Zbb. The interface is that of base/sha2_bits.inc. */

.macro prepare_swap mask
.endm

.macro swap_bytes x, mask, scratch
    rev8 \x, \x
.endm

.macro xor_third_term to, x, n, third
    .ifc \third, rotate
        xor_term \to, rori, \x, \n
    .else
        xor_term \to, srli, \x, \n
    .endif
.endm

.macro mix32 to, x, a, b, c, third
    rori \to, \x, \a
    xor_term \to, rori, \x, \b
    xor_third_term \to, \x, \c, \third
.endm

/* XORs in the bits of a half that stay in that half when the 64-bit word is rotated right. */
.macro xor_staying to, half, n
    .if \n < 32
        xor_term \to, srli, \half, \n
    .else
        xor_term \to, slli, \half, 64-\n
    .endif
.endm

/* Rotates each half by itself and gives both one correction, as sha2_bits.h explains. */
.macro mix64 high, low, a, b, c, third
    xor TMP0, \high, \low
    srli TMP1, TMP0, \a
    xor_staying TMP1, TMP0, \b
    xor_staying TMP1, TMP0, \c

    mix32 TMP0, \high, \a, (\b&31), (\c&31), rotate
    xor TMP0, TMP0, TMP1

    xor_term TMP1, rori, \low, \a
    xor_term TMP1, rori, \low, (\b&31)
    xor_third_term TMP1, \low, (\c&31), \third
.endm
