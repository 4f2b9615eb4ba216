/* Bytes of a word as indices into a table. The addresses depend on the key.
 * a5 to a7 are scratch. */
#include "aes_tables.h"

/* On RV64 the upper half of a column's register holds anything. */
#if __riscv_xlen == 32
#define SRLI_32 srli
#else
#define SRLI_32 srliw
#endif

/* Step 0 shifts a row of `column` into place, step 1 masks it, and step 2 adds the base. */
.macro address_step step, to, base, column, row, scale
    .if \step == 2
        add \to, \to, \base
    .elseif \row == 0 && \scale == 0
        .if \step == 0
            andi \to, \column, 0xff
        .endif
    .elseif \row == 3 && \scale == 0
        .if \step == 0
            SRLI_32 \to, \column, 24
        .endif
    .elseif \step == 1
        andi \to, \to, 0xff << \scale
    .elseif \row == 0
        slli \to, \column, \scale
    .else
        srli \to, \column, 8 * \row - \scale
    .endif
.endm

/* to = the address of the entry of 2^scale bytes for one row of `column`. */
.macro entry_address to, base, column, row, scale
#ifdef AES_SBOXADDR
    sboxaddr \to, \column, \base, \row, \scale
#elif defined(__riscv_zba)
    address_step 0, \to, \base, \column, \row, 0
    address_step 1, \to, \base, \column, \row, 0
    .if \scale
        sh\scale\()add \to, \to, \base
    .else
        add \to, \to, \base
    .endif
#else
    .irp step, 0, 1, 2
        address_step \step, \to, \base, \column, \row, \scale
    .endr
#endif
.endm

/* `sbox` is three arguments: a base register, the offset of S(0), and the scale of an entry. */
.macro sub_byte to, column, row, base, offset, scale
    entry_address \to, \base, \column, ((\row)&3), \scale
    lbu \to, \offset(\to)
.endm

/* to = sum ^ a word whose row r comes through the S-box from row r + `turn` of the r-th source. */
.macro look_up to, sum, a, b, c, d, turn, sbox:vararg
    sub_byte a5, \a, \turn, \sbox
#if AES_ZBKB
    sub_byte a6, \b, (1+\turn), \sbox
    packh a7, a5, a6
    sub_byte a5, \c, (2+\turn), \sbox
    sub_byte a6, \d, (3+\turn), \sbox
    packh a5, a5, a6
    pack a5, a7, a5
    xor \to, \sum, a5
#else
    xor \to, \sum, a5
    add_sub_byte \to, 1, \b, (1+\turn), \sbox
    add_sub_byte \to, 2, \c, (2+\turn), \sbox
    add_sub_byte \to, 3, \d, (3+\turn), \sbox
#endif
.endm

.macro add_sub_byte sum, sum_row, column, row, sbox:vararg
    sub_byte a5, \column, \row, \sbox
    slli a5, a5, 8 * \sum_row
    xor \sum, \sum, a5
.endm

/* The variant defines KEY_SBOX, the forward S-box. */
.macro aes_sub_word sum, word
    look_up \sum, \sum, \word, \word, \word, \word, 0, KEY_SBOX
.endm

.macro aes_sub_rot_word sum, word
    look_up \sum, \sum, \word, \word, \word, \word, 1, KEY_SBOX
.endm
