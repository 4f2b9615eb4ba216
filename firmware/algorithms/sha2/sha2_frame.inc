/* What the fast routines on RV32 share: their registers and stack frame, the block's code for
 * SHA2_WORD_BITS, and the reading of a block of message. */
#include "assembly.h"
#include "sha2_constants.h"
#include "unaligned.h"

/* The block's code has all other registers but sp, gp and tp. t0 to t5 are never part of STATE. */
#define TMP0 a3
#define TMP1 a4
#define TMP2 a5
#define CURSOR t6 /* the end of the current block */

#define CALLEE_SAVED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

/* "Word" here means 32 bits. They count in the standard's order, but in memory the low half of a
 * SHA-512 word comes first. */
#define WORD32_AT(index) ((4 * index) ^ (WORD_BYTES - 4))
.equ BLOCK_WORDS32, BLOCK_BYTES / 4
.equ LENGTH_BYTES, 2 * WORD_BYTES

/* The frame starts with the chaining value. */
.equ OUTPUT_AT, 8 * WORD_BYTES
.equ END_AT, OUTPUT_AT + 4
.equ SIZE_AT, END_AT + 4
.equ SAVED_AT, SIZE_AT + 4
#ifdef ALIGNED_ACCESS_ONLY
.equ BLOCK_END_AT, SAVED_AT + 13 * 4
.equ COPY_AT, BLOCK_END_AT + 4 /* of a block that is not aligned */
.equ BLOCK_FRAME_AT, COPY_AT + BLOCK_BYTES
#else
.equ BLOCK_FRAME_AT, SAVED_AT + 13 * 4
#endif

/* to ^= x shifted or rotated by `amount`. Clobbers TMP2. */
.macro xor_term to, instruction, x, amount
    \instruction TMP2, \x, \amount
    xor \to, \to, TMP2
.endm

/* Runs `producer register, index` on that one of the registers. */
.macro produce_nth index, producer, registers:vararg
    .set .Lposition, 0
    .irp register, \registers
        .if .Lposition == \index
            \producer \register, \index
        .endif
        .set .Lposition, .Lposition + 1
    .endr
.endm

#include "sha2_bits.inc"
#include "sha2_sigma.inc"
#if SHA2_WORD_BITS == 32
#define EMIT_WORD(entry) .word entry >> 32;
#include "sha256_block.inc"
#else
#define EMIT_WORD(entry) .dword entry;
#include "sha512_block.inc"
#endif

.equ FRAME_BYTES, (BLOCK_FRAME_AT + BLOCK_FRAME_BYTES + 15) & -16

.macro each_saved_register instruction
    .set .Loffset, SAVED_AT
    .irp register, CALLEE_SAVED
        \instruction \register, .Loffset(sp)
        .set .Loffset, .Loffset + 4
    .endr
.endm

.macro enter
    addi sp, sp, -FRAME_BYTES
    each_saved_register sw
    sw a0, OUTPUT_AT(sp)
.endm

.macro leave
    each_saved_register lw
    addi sp, sp, FRAME_BYTES
    ret
.endm

.macro each_state_word action, base
    .set .Lindex, 0
    .irp register, STATE
        \action \register, .Lindex, \base
        .set .Lindex, .Lindex + 1
    .endr
.endm

.macro load_state_word register, index, base
    lw \register, WORD32_AT(\index)(\base)
.endm

.macro store_state_word register, index, base
    sw \register, WORD32_AT(\index)(\base)
.endm

.macro store_digest_word register, index, base
    swap_bytes \register, TMP0, TMP1
    sw \register, 4 * \index(\base)
.endm

/* Appends this place in the code to a table. */
.macro entry_of table
.Lentry\@:
    .pushsection .rodata.\table
    .word .Lentry\@
    .popsection
.endm

/* Produces a word of the block from the message. */
.macro message_word register, index
    lw \register, 4 * \index - BLOCK_BYTES(CURSOR)
    swap_bytes \register, TMP0, TMP1
.endm

/* Where the core needs it, these two stand around the reading of a block. The first points CURSOR
 * at an aligned copy, of `size` bytes if that register is given. It changes t2 to t5. */
.macro align_block size
#ifdef ALIGNED_ACCESS_ONLY
    sw CURSOR, BLOCK_END_AT(sp)
    andi t2, CURSOR, 3
    beqz t2, .Lblock_aligned\@
    addi t2, CURSOR, -BLOCK_BYTES
    .ifb \size
        mv t3, CURSOR
    .else
        add t3, t2, \size
        beq t2, t3, .Lblock_aligned\@
    .endif
    addi t4, sp, COPY_AT
    addi CURSOR, t4, BLOCK_BYTES
    copy_each_byte t4, t2, t3, t5
.Lblock_aligned\@:
#endif
.endm

.macro restore_cursor
#ifdef ALIGNED_ACCESS_ONLY
    lw CURSOR, BLOCK_END_AT(sp)
#endif
.endm

/* Reads the block from its last word to its first, so that a partial one can enter part way.
 * Needs prepare_swap TMP0. */
.macro read_block entries
    .set .Lword, BLOCK_WORDS32
    .rept BLOCK_WORDS32
        .set .Lword, .Lword - 1
        set_block_word .Lword, message_word, TMP2
        .ifnb \entries
            entry_of \entries
        .endif
    .endr
.endm
