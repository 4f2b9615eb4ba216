/* The tables of software AES. One object holds all that the rounds read, so that one register
 * reaches it. An entry of T-table r is SubBytes and MixColumns of a byte in row r. */
#include "aes_sbox.h"
#include "aes_tables.h"
#include "assembly.h"

#if AES_INVERSE
#define ROUND_SBOX AES_INVERSE_SBOX()
#else
#define ROUND_SBOX AES_SBOX()
#endif

#define XTIME(b) (((b) << 1) ^ (((b) >> 7) * 0x11b))

/* The column (s, 0, 0, 0) mixes to (2s, s, s, 3s), and in the inverse to (14s, 9s, 13s, 11s). */
.macro entry s, row
    .set .L2s, XTIME(\s)
    .if AES_INVERSE
        .set .L4s, XTIME(.L2s)
        .set .L8s, XTIME(.L4s)
        .set .Lentry, (\s * 0x01010100) ^ (.L2s * 0x01000001) ^ (.L4s * 0x00010001)
        .set .Lentry, .Lentry ^ (.L8s * 0x01010101)
    .else
        .set .Lentry, (\s * 0x01010100) ^ (.L2s * 0x01000001)
    .endif
    .word ((.Lentry << (8 * \row)) | (.Lentry >> (32 - 8 * \row))) & 0xffffffff
.endm

.globl aes_tables
table aes_tables
    .if AES_FIRST_TABLE
        .byte ROUND_SBOX
    .endif
    .set .Lrow, 0
    .rept AES_TABLES
        .irp value, ROUND_SBOX
            entry \value, .Lrow
        .endr
        .set .Lrow, .Lrow + 1
    .endr
end_table aes_tables

.globl aes_sbox
table aes_sbox
    .byte AES_SBOX()
end_table aes_sbox
