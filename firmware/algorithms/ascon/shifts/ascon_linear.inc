/* The linear layer on plain halves: 16 instructions a lane. */

/* What a half gives to the same half of the word rotated right. Beyond 32, that is what it would
 * give to the other half in a rotation by 32 less. */
.macro share_of_rotation rd, half, amount
    .if (\amount) % 64 < 32
        srli \rd, \half, (\amount) % 32
    .else
        slli \rd, \half, 32 - (\amount) % 32
    .endif
.endm

.macro diffuse_half rd, own, other, a, b
    share_of_rotation U, \own, \a
    share_of_rotation T, \own, \b
    xor U, U, T
    share_of_rotation T, \other, \a+32
    xor U, U, T
    share_of_rotation T, \other, \b+32
    xor U, U, T
    xor \rd, \own, U
.endm

/* (low, high) = x ^ ror(x, a) ^ ror(x, b), for x = (source, high). */
.macro diffuse index, a, b, low, high, source
    diffuse_half \low, \source, \high, \a, \b
    diffuse_half \high, \high, \source, \a, \b
.endm
