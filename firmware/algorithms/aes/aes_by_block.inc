/* Rounds from steps that take whole words. The variant supplies:
 *   aes_substitute to, from     SubWord, with the forward S-box in either direction
 *   aes_transform y, x[, k]     y = SubBytes, ShiftRows and MixColumns of x, which it may change.
 *                               y may be x or k. A key k is added just before the mixing.
 *   aes_add_corner x0, x1, w    adds to a block what a round makes of the last byte of its input.
 *                               That is w's top byte; its others add a constant. Changes w.
 */

.equ AES_STEPS_BY_ROW, 0
.equ AES_STEPS_USE_A4_TO_A7, 1

.macro aes_round y0, y1, y2, y3, k0, k1, k2, k3, x0, x1, x2, x3
    .if AES_INVERSE && !AES_MIXED_KEYS
        aes_transform \y0, \y1, \y2, \y3, \x0, \x1, \x2, \x3, \k0, \k1, \k2, \k3
    .else
        aes_transform \x0, \x1, \x2, \x3, \x0, \x1, \x2, \x3
        xor_blocks \y0, \y1, \y2, \y3, \k0, \k1, \k2, \k3, \x0, \x1, \x2, \x3
    .endif
.endm

.macro aes_schedule_setup
.endm

.macro aes_sub_word sum, word
    aes_substitute a5, \word
    xor \sum, \sum, a5
.endm

.macro aes_sub_rot_word sum, word
#if AES_ZBKB
    rori a5, \word, 8
#else
    srli a5, \word, 8
    slli a4, \word, 24
    or a5, a5, a4
#endif
    aes_sub_word \sum, a5
.endm

/* Exchanges the bits of `mask` between two registers. */
.macro swap_bits a, b, mask, spare
    xor \spare, \a, \b
    and \spare, \spare, \mask
    xor \a, \a, \spare
    xor \b, \b, \spare
.endm
