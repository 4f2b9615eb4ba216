/* The steps of an AES round with V1, which leaves ShiftRows to software; aes_rounds.inc and
 * aes_by_block.inc say what each macro does. a4 to a6 hold masks of rows, and a7 is scratch. */
#include "aes_by_block.inc"
#include "xaesv1.h"

#if AES_INVERSE
#define SUB v1_decs
#define MIX v1_decm
#else
#define SUB v1_encs
#define MIX v1_encm
#endif

.equ AES_TILED, 0
.equ AES_MIXED_KEYS, 0

.macro aes_setup
    li a4, 0xff00ff00
    li a5, 0xffff0000
    xor a6, a4, a5
.endm

.macro aes_substitute to, from
    v1_encs \to, \from
.endm

/* After the first two swaps, rows 1 and 3 each have two bytes in place. The other two swaps move
 * the rest of them, and row 2. */
.macro sub_shift x0, x1, x2, x3
    .irp column, \x0, \x1, \x2, \x3
        SUB \column, \column
    .endr
    swap_bits \x0, \x1, a4, a7 /* rows 1 and 3 */
    swap_bits \x2, \x3, a4, a7
    swap_bits \x0, \x2, a5, a7 /* rows 2 and 3 */
    swap_bits \x1, \x3, a6, a7 /* rows 1 and 2 */
.endm

.macro aes_transform y0, y1, y2, y3, x0, x1, x2, x3, key:vararg
    sub_shift \x0, \x1, \x2, \x3
    .ifnb \key
        add_block \x0, \x1, \x2, \x3, \key
    .endif
    MIX \y0, \x0
    MIX \y1, \x1
    MIX \y2, \x2
    MIX \y3, \x3
.endm

.macro aes_last_round y0, y1, y2, y3, x:vararg
    sub_shift \x
    add_block \y0, \y1, \y2, \y3, \x
.endm

.macro aes_add_corner x0, x1, word
    SUB \word, \word
    MIX \word, \word
    xor \x0, \x0, \word
.endm
