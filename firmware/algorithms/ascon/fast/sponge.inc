/* What the fast modes share. They move words at any alignment. */
#define ASCON_ANY_ALIGNMENT
#include "rounds.inc"

#include "blocks.inc"

/* A frame starts with room for one block, for the partial one at the end of an input. */
#define BLOCK 0
#define AFTER_BLOCK ASCON_RATE

/* Moves `width` bytes from (U) to (V), and advances both, if W has that bit. */
.macro copy_if_in_size width, load, store
    andi T, W, \width
    beqz T, 9f
    .rept (\width + 3) / 4
        \load T, 0(U)
        \store T, 0(V)
        addi U, U, (\width - 1) % 4 + 1
        addi V, V, (\width - 1) % 4 + 1
    .endr
9:
.endm

/* Moves W mod ASCON_RATE bytes from (U) to (V), and advances both. */
.macro copy_partial_block
#ifdef ALIGNED_ACCESS_ONLY
    or T, U, V
    andi T, T, 3
    beqz T, .Lby_words\@
    andi T, W, ASCON_RATE - 1
    beqz T, .Lcopied\@
    addi sp, sp, -16
    sw W, 0(sp)
    add W, U, T
    copy_each_byte V, U, W, T
    lw W, 0(sp)
    addi sp, sp, 16
    j .Lcopied\@
.Lby_words\@:
#endif
    .if ASCON_RATE == 16
        copy_if_in_size 8, lw, sw
    .endif
    copy_if_in_size 4, lw, sw
    copy_if_in_size 2, lhu, sh
    copy_if_in_size 1, lbu, sb
.Lcopied\@:
.endm

/* Fills the frame's block with W mod ASCON_RATE bytes from (source), and the padding. */
.macro pad_partial_block source
    each_word sw, BLOCK, sp, zero, zero
    .if ASCON_RATE == 16
        each_word sw, BLOCK+8, sp, zero, zero
    .endif
    mv U, \source
    mv V, sp
    copy_partial_block
    li T, PADDING
    sb T, 0(V)
.endm

/* Moves W mod ASCON_RATE bytes from the frame's block to (target). */
.macro write_partial_block target
    mv U, sp
    mv V, \target
    copy_partial_block
.endm
