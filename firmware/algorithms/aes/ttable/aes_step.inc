/* The steps of an AES round, from one T-table or four; aes_rounds.inc says what each macro does.
 * The addresses that they read depend on the key. a4 points at the tables; a5 to a7 are scratch. */
#include "aes_tables.h"

.equ AES_STEPS_USE_A4_TO_A7, 1

/* a4 lies this far into aes_tables, so that a 12-bit offset reaches the start of every table. */
.equ TABLES_BIAS, 2048
.equ T_TABLES, AES_FIRST_TABLE - TABLES_BIAS

#if AES_SBOX_IN_TABLE
#define ROUND_SBOX a4, (T_TABLES+1), 2
#else
#define ROUND_SBOX a4, (-TABLES_BIAS), 0
#endif

#if AES_INVERSE
#define AES_SCHEDULE_USES_S0
#define KEY_SBOX s0, 0, 0
#else
#define KEY_SBOX ROUND_SBOX
#endif

#include "aes_by_row.inc"
#include "aes_lookup.inc"

.macro aes_setup
    lla a4, aes_tables + TABLES_BIAS
.endm

.macro aes_schedule_setup
    aes_setup
    .if AES_INVERSE
        lla s0, aes_sbox
    .endif
.endm

/* to = sum ^ the entry that a5 points at, as if its byte stood in `row`. Row 0 needs no sum. */
.macro add_entry to, sum, row
    .ifc \sum, zero
        lw \to, T_TABLES(a5)
    .else
        lw a5, T_TABLES + 1024 * (\row % AES_TABLES)(a5)
        .if AES_TABLES == 4 || \row == 0
            xor \to, \sum, a5
        .elseif AES_ZBKB
            rori a5, a5, 32 - 8 * \row
            xor \to, \sum, a5
        .else
            slli a6, a5, 8 * \row
            SRLI_32 a5, a5, 32 - 8 * \row
            xor a5, a5, a6
            xor \to, \sum, a5
        .endif
    .endif
.endm

.macro aes_sub_mix to, sum, column, row
    entry_address a5, a4, \column, \row, 2
    add_entry \to, \sum, \row
.endm

.macro aes_sub_column to, sum, a, b, c, d
    look_up \to, \sum, \a, \b, \c, \d, 0, ROUND_SBOX
.endm

/* The forward S-box undoes the one in the table. */
.macro unmix_row to, sum, word, row
    sub_byte a5, \word, \row, KEY_SBOX
#ifdef AES_SBOXADDR
    sboxaddr a5, a5, a4, 0, 2
#elif defined(__riscv_zba)
    sh2add a5, a5, a4
#else
    slli a5, a5, 2
    add a5, a5, a4
#endif
    add_entry \to, \sum, \row
.endm

.macro aes_unmix to, word
    unmix_row \to, zero, \word, 0
    .irp row, 1, 2, 3
        unmix_row \to, \to, \word, \row
    .endr
.endm

#if __riscv_xlen == 64
#include "aes_interleaved.inc"
#endif
