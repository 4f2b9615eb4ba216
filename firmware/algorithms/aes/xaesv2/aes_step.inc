/* The steps of an AES round with V2, whose two instructions each do half of ShiftRows;
 * aes_rounds.inc and aes_by_block.inc say what each macro does.
 * a4 is a mask; a5 to a7 are scratch. */
#include "aes_by_block.inc"
#include "xaesv2.h"

#if AES_INVERSE
#define SUB v2_sub_dec
#define MIX v2_mix_dec
#else
#define SUB v2_sub_enc
#define MIX v2_mix_enc
#endif

.equ AES_TILED, 0

/* Between the two instructions the block is not in columns, so no key can be added there. */
.equ AES_MIXED_KEYS, AES_INVERSE

.macro aes_setup
    li a4, 0xffff0000
.endm

.macro aes_substitute to, from
    v2_sub_enc \to, \from, \from
.endm

.macro aes_unmix to, word
    v2_mix_dec \to, \word, \word
.endm

/* Leaves the block in a5, a6, a7 and x3, with rows 2 and 3 still two columns out of place. */
.macro sub_shift x0, x1, x2, x3
    SUB a5, \x0, \x1
    SUB a6, \x1, \x2
    SUB a7, \x2, \x3
    SUB \x3, \x3, \x0
.endm

.macro aes_transform y0, y1, y2, y3, x0, x1, x2, x3
    sub_shift \x0, \x1, \x2, \x3
    MIX \y0, a5, a7
    MIX \y1, a6, \x3
    MIX \y2, a7, a5
    MIX \y3, \x3, a6
.endm

.macro aes_last_round y0, y1, y2, y3, x0, x1, x2, x3
    sub_shift \x0, \x1, \x2, \x3
    swap_bits a5, a7, a4, \x0
    swap_bits a6, \x3, a4, \x0
    add_block \y0, \y1, \y2, \y3, a5, a6, a7, \x3
.endm

.macro aes_add_corner x0, x1, word
    SUB \word, \word, \word
    MIX \word, \word, \word
    xor \x0, \x0, \word
.endm
