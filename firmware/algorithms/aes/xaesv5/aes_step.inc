/* The steps of an AES round with V5; aes_rounds.inc and aes_by_block.inc say what each macro does.
 * a5 to a7 are scratch.
 *
 * V5 works on tiles of two rows by two columns, the even column in the upper half. In place of each
 * pair of columns, the first word has their rows 2 and 3, and the second their rows 0 and 1. */
#include "aes_by_block.inc"
#include "xaesv5.h"

#if AES_INVERSE
#define SUB_LO v5_dsrsub_lo
#define SUB_HI v5_dsrsub_hi
#define MIX v5_dmix
#else
#define SUB_LO v5_esrsub_lo
#define SUB_HI v5_esrsub_hi
#define MIX v5_emix
#endif

.equ AES_TILED, 1
.equ AES_MIXED_KEYS, 0

.macro aes_setup
.endm

.macro aes_substitute to, from
    v5_sub \to, \from
.endm

/* Exchanges the lower half of a with the upper half of b: two columns to tiles, or back. */
.macro tile_pair a, b, spare
    srli \spare, \b, 16
#if AES_ZBKB
    pack \b, \b, \a
    srli \a, \a, 16
    pack \a, \spare, \a
#else
    xor \spare, \spare, \a
    slli \spare, \spare, 16
    xor \b, \b, \spare
    srli \spare, \spare, 16
    xor \a, \a, \spare
#endif
.endm

.macro aes_tile x0, x1, x2, x3
    tile_pair \x0, \x1, a5
    tile_pair \x2, \x3, a5
.endm

/* The same exchange in memory, once the second column of a pair is stored. */
.macro aes_store_tiled word, previous, offset
    sw \word, \offset(a0)
    .if \offset & 4
        sh \previous, \offset + 2(a0)
        srli a5, \word, 16
        sh a5, \offset - 4(a0)
    .endif
.endm

/* Leaves the block in a5, a6, a7 and x3. */
.macro sub_shift x0, x1, x2, x3
    SUB_HI a5, \x0, \x2
    SUB_LO a6, \x1, \x3
    SUB_HI a7, \x2, \x0
    SUB_LO \x3, \x3, \x1
.endm

.macro aes_transform y0, y1, y2, y3, x0, x1, x2, x3, key:vararg
    sub_shift \x0, \x1, \x2, \x3
    .ifnb \key
        add_block a5, a6, a7, \x3, \key
    .endif
    MIX \y0, a5, a6
    MIX \y1, a6, a5
    MIX \y2, a7, \x3
    MIX \y3, \x3, a7
.endm

.macro aes_last_round y0, y1, y2, y3, x0, x1, x2, x3
    sub_shift \x0, \x1, \x2, \x3
    tile_pair a5, a6, \x0
    tile_pair a7, \x3, \x0
    add_block \y0, \y1, \y2, \y3, a5, a6, a7, \x3
.endm

.macro aes_add_corner x0, x1, word
    v5_sub \word, \word
    MIX a5, \word, zero
    MIX a6, zero, \word
    xor \x0, \x0, a5
    xor \x1, \x1, a6
.endm
