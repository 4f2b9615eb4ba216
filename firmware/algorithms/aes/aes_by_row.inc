/* Rounds from steps that take one byte at a time. The variant supplies, for the build's direction:
 *   aes_sub_mix to, sum, column, row    to = sum ^ MixColumns of SubBytes of one row of `column`
 *   aes_sub_column to, sum, a, b, c, d  to = sum ^ SubBytes of row 0 of a, row 1 of b, and so on
 */

.equ AES_STEPS_BY_ROW, 1
.equ AES_TILED, 0
.equ AES_MIXED_KEYS, AES_INVERSE

/* A source given as `none` is left out of the sum. */
.macro mix_column to, sum, sources:vararg
    mix_rows \to, \sum, 0, \sources
.endm

.macro mix_rows to, sum, row, source, rest:vararg
    .ifc \source, none
        mix_rows \to, \sum, (\row+1), \rest
    .else
        .ifnb \source
            aes_sub_mix \to, \sum, \source, \row
            mix_rows \to, \to, (\row+1), \rest
        .endif
    .endif
.endm

.macro aes_round y0, y1, y2, y3, k0, k1, k2, k3, x0, x1, x2, x3
    mix_column \y0, \k0, \x0, \x1, \x2, \x3
    mix_column \y1, \k1, \x1, \x2, \x3, \x0
    mix_column \y2, \k2, \x2, \x3, \x0, \x1
    mix_column \y3, \k3, \x3, \x0, \x1, \x2
.endm

.macro aes_last_round y0, y1, y2, y3, x0, x1, x2, x3
    aes_sub_column \y0, \y0, \x0, \x1, \x2, \x3
    aes_sub_column \y1, \y1, \x1, \x2, \x3, \x0
    aes_sub_column \y2, \y2, \x2, \x3, \x0, \x1
    aes_sub_column \y3, \y3, \x3, \x0, \x1, \x2
.endm
