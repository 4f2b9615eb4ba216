/* The steps of an AES round, from four T-tables; aes_rounds.inc says what each macro does.
 * The addresses that they read depend on the key. a4 points at the tables; a5 to a7 are scratch. */

.equ AES_STEPS_USE_A4_TO_A7, 1

/* a4 lies this far into aes_tables, so that a 12-bit offset reaches the start of every table. */
.equ TABLES_BIAS, 2048
.equ SBOX, -TABLES_BIAS
.equ T_TABLES, SBOX + 256

.macro aes_setup
    lui a4, %hi(aes_tables + TABLES_BIAS)
    addi a4, a4, %lo(aes_tables + TABLES_BIAS)
.endm

.macro aes_sub_mix to, sum, column, row
    .if \row == 0
        slli a5, \column, 2
    .else
        srli a5, \column, 8 * \row - 2
    .endif
    andi a5, a5, 0x3fc
    add a5, a5, a4
    lw a5, T_TABLES + 1024 * \row(a5)
    xor \to, \sum, a5
.endm

.macro sub_byte to, column, row
    .if \row == 0
        andi \to, \column, 0xff
    .elseif \row == 3
        srli \to, \column, 24
    .else
        srli \to, \column, 8 * \row
        andi \to, \to, 0xff
    .endif
    add \to, \to, a4
    lbu \to, SBOX(\to)
.endm

/* Row r of the result comes from row r + `turn` of the r-th source. */
.macro aes_sub_column to, sum, a, b, c, d, turn=0
#ifdef __riscv_zbkb
    sub_byte a5, \a, \turn
    sub_byte a6, \b, (1+\turn)
    packh a7, a5, a6
    sub_byte a5, \c, (2+\turn)
    sub_byte a6, \d, ((3+\turn)&3)
    packh a5, a5, a6
    pack a5, a7, a5
    xor \to, \sum, a5
#else
    sub_byte a5, \a, \turn
    xor \to, \sum, a5
    add_sub_byte \to, 1, \b, (1+\turn)
    add_sub_byte \to, 2, \c, (2+\turn)
    add_sub_byte \to, 3, \d, ((3+\turn)&3)
#endif
.endm

.macro add_sub_byte sum, sum_row, column, row
    sub_byte a5, \column, \row
    slli a5, a5, 8 * \sum_row
    xor \sum, \sum, a5
.endm

.macro aes_sub_rot_word sum, word
    aes_sub_column \sum, \sum, \word, \word, \word, \word, 1
.endm
