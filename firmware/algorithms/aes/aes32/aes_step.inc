/* The steps of an AES round with Zkne, or of the inverse with Zknd; aes_rounds.inc says what each
 * macro does. */
#include "aes_by_row.inc"

#if AES_INVERSE
#define SUB aes32dsi
#define SUB_MIX aes32dsmi
#else
#define SUB aes32esi
#define SUB_MIX aes32esmi
#endif

.equ AES_STEPS_USE_A4_TO_A7, 0

.macro aes_setup
.endm

.macro each_row instruction, to, sum, a, b, c, d
    \instruction \to, \sum, \a, 0
    \instruction \to, \to, \b, 1
    \instruction \to, \to, \c, 2
    \instruction \to, \to, \d, 3
.endm

.macro aes_sub_mix to, sum, column, row
    SUB_MIX \to, \sum, \column, \row
.endm

.macro aes_sub_column to, sum, a, b, c, d
    each_row SUB, \to, \sum, \a, \b, \c, \d
.endm

/* In aes_unmix, the forward S-box undoes the one in aes32dsmi. */
#ifdef __riscv_zkne

.macro aes_schedule_setup
.endm

.macro aes_sub_word sum, word
    each_row aes32esi, \sum, \sum, \word, \word, \word, \word
.endm

.macro aes_sub_rot_word sum, word
#if AES_ZBKB
    rori a5, \word, 8
    aes_sub_word \sum, a5
#else
    /* The two halves of a rotation need not be joined. */
    srli a5, \word, 8
    slli a6, \word, 24
    each_row aes32esi, \sum, \sum, a5, a5, a5, a6
#endif
.endm

.macro aes_unmix to, word
    each_row aes32esi, a5, zero, \word, \word, \word, \word
    each_row aes32dsmi, \to, zero, a5, a5, a5, a5
.endm

#else

/* Zknd has no forward S-box, so without Zkne the key expansion reads a table. */
#define KEY_SBOX a4, 0, 0
#include "aes_lookup.inc"

.macro aes_schedule_setup
    lla a4, aes_sbox
.endm

.macro aes_unmix to, word
    sub_byte a5, \word, 0, KEY_SBOX
    aes32dsmi \to, zero, a5, 0
    .irp row, 1, 2, 3
        sub_byte a5, \word, \row, KEY_SBOX
        slli a5, a5, 8 * \row
        aes32dsmi \to, \to, a5, \row
    .endr
.endm

#endif
