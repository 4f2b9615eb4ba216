/* The steps of an AES round with Zkne; aes_rounds.inc says what each macro does. */

.equ AES_STEPS_USE_A4_TO_A7, 0

.macro aes_setup
.endm

.macro aes_sub_mix to, sum, column, row
    aes32esmi \to, \sum, \column, \row
.endm

.macro aes_sub_column to, sum, a, b, c, d
    aes32esi \to, \sum, \a, 0
    aes32esi \to, \to, \b, 1
    aes32esi \to, \to, \c, 2
    aes32esi \to, \to, \d, 3
.endm

.macro aes_sub_rot_word sum, word
#ifdef __riscv_zbkb
    rori a5, \word, 8
    aes_sub_column \sum, \sum, a5, a5, a5, a5
#else
    /* The two halves of a rotation need not be joined. */
    srli a5, \word, 8
    slli a6, \word, 24
    aes_sub_column \sum, \sum, a5, a5, a5, a6
#endif
.endm
