/* sha2_blocks(state, blocks, end): FIPS 180-4, sections 6.2.2 and 6.4.2, on one or more blocks that
 * are aligned to 8 bytes. The working variables and 16 words of the schedule stay in registers.
 *
 * CVA6 stalls an instruction whose destination the one before it also writes, so none here does.
 * In SHA-256, the upper half of a register holds anything. */
#include "assembly.h"
#include "sha2_constants.h"

#define STATE s0, s1, a0, a1, a2, a6, a7, ra
#define SCHEDULE s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, t0, t1, t2, t3, t4, t5
#define CALLEE_SAVED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

#define TERM a5
#define FREE a3    /* these two change places in each round */
#define CARRIED a4 /* b ^ c */
#define SPARE t6   /* during the rounds of SHA-512, it points to the constants */

.equ STATE_AT, 13 * 8
.equ CURSOR_AT, STATE_AT + 8
.equ END_AT, CURSOR_AT + 8
.equ FRAME_BYTES, END_AT + 8

/* to ^= x shifted or rotated by `amount`. */
.macro xor_term to, instruction, x, amount, scratch
    \instruction \scratch, \x, \amount
    xor \to, \to, \scratch
.endm

#include "sha2_bits.inc"
#include "sha2_sigma.inc"

/* One instruction for each register, on consecutive places of `bytes` each. */
.macro each instruction, base, bytes, registers:vararg
    .set .Loffset, 0
    .irp register, \registers
        \instruction \register, .Loffset(\base)
        .set .Loffset, .Loffset + \bytes
    .endr
.endm

/* Leaves the new a in h and the new e in d. If it expands, W(t + 16) replaces W(t) in w0.
 * Equation 4.3 is b ^ ((a ^ b) & (b ^ c)), and one round's a ^ b is the next one's b ^ c. */
.macro round a, b, c, d, e, f, g, h, free, carried, w0, w1, w9, w14, k
#if SHA2_WORD_BITS == 32
    lui TERM, ((\k) + 0x800) >> 12 & 0xfffff
    xor \free, \f, \g
    addi TERM, TERM, ((\k) + 0x800) % 0x1000 - 0x800
#else
    ld TERM, 8 * .Lround(SPARE)
    xor \free, \f, \g
#endif
    add \h, \h, \w0
    .if .Lexpands
        add \w0, \w0, \w9
    .endif
    and \free, \free, \e
    add \h, \h, TERM
    xor \free, \free, \g
    add \h, \h, \free
    sum1 TERM, \e, \free
    add \h, \h, TERM
    xor \free, \a, \b
    add \d, \d, \h
    and TERM, \carried, \free
    xor \carried, TERM, \b
    add \h, \h, \carried
    sum0 TERM, \a, \carried
    add \h, \h, TERM
    .if .Lexpands
        sig0 TERM, \w1, \carried
        add \w0, \w0, TERM
        sig1 TERM, \w14, \carried
        add \w0, \w0, TERM
    .endif
.endm

/* Rounds from .Lround up to `last`, of which those before `expanding` expand the schedule. The
 * registers are renamed from one to the next, and never moved. */
.macro rounds last, expanding, a, b, c, d, e, f, g, h, free, carried, \
        w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15, k, later:vararg
    .set .Lexpands, .Lround < \expanding
    round \a, \b, \c, \d, \e, \f, \g, \h, \free, \carried, \w0, \w1, \w9, \w14, \k
    .set .Lround, .Lround + 1
    .if .Lround < \last
        rounds \last, \expanding, \h, \a, \b, \c, \d, \e, \f, \g, \carried, \free, \w1, \w2, \w3, \
            \w4, \w5, \w6, \w7, \w8, \w9, \w10, \w11, \w12, \w13, \w14, \w15, \w0, \later
    .endif
.endm

#if SHA2_WORD_BITS == 32
#define LOAD_WORD lw
#define STORE_WORD sw

.macro each_pair action, first, second, rest:vararg
    \action \first, \second
    .ifnb \rest
        each_pair \action, \rest
    .endif
.endm

.macro load_pair first, second
    ld \first, .Loffset(FREE)
    .set .Loffset, .Loffset + 8
.endm

.macro read_block
    .set .Loffset, 0
    each_pair load_pair, SCHEDULE
    each_pair to_words, SCHEDULE
.endm

/* Fully unrolled, with the constants as immediates, which leaves SPARE to the sigma functions. */
.macro all_rounds
    .set .Lround, 0
    rounds ROUNDS, (ROUNDS-BLOCK_WORDS), STATE, FREE, CARRIED, SCHEDULE, ROUND_CONSTANTS(AS_WORD)
.endm
#else
#define LOAD_WORD ld
#define STORE_WORD sd
#define EMIT_WORD(entry) .dword entry;

table sha2_round_constants, 8
    ROUND_CONSTANTS(EMIT_WORD)
end_table sha2_round_constants

.macro read_block
    each ld, FREE, 8, SCHEDULE
    .irp register, SCHEDULE
        to_words \register
    .endr
.endm

/* Sixteen at a time: all 80 in software would fill the instruction cache. */
.macro all_rounds
    lla SPARE, sha2_round_constants
2:  .set .Lround, 0
    rounds BLOCK_WORDS, BLOCK_WORDS, STATE, FREE, CARRIED, SCHEDULE
    lui TERM, %hi(sha2_round_constants + 8 * (ROUNDS - BLOCK_WORDS))
    addi SPARE, SPARE, 8 * BLOCK_WORDS
    addi TERM, TERM, %lo(sha2_round_constants + 8 * (ROUNDS - BLOCK_WORDS))
    bne SPARE, TERM, 2b
    .set .Lround, 0
    rounds BLOCK_WORDS, 0, STATE, FREE, CARRIED, SCHEDULE
.endm
#endif

/* Adds the chaining value at TERM, through the registers of the schedule, which is spent. */
.macro add_chaining_value a, b, c, d, e, f, g, h, w0, w1, w2, w3, w4, w5, w6, w7, others:vararg
    each LOAD_WORD, TERM, WORD_BYTES, \w0, \w1, \w2, \w3, \w4, \w5, \w6, \w7
    .irp pair, "\a, \a, \w0", "\b, \b, \w1", "\c, \c, \w2", "\d, \d, \w3", \
            "\e, \e, \w4", "\f, \f, \w5", "\g, \g, \w6", "\h, \h, \w7"
        add \pair
    .endr
.endm

function sha2_blocks
    addi sp, sp, -FRAME_BYTES
    each sd, sp, 8, CALLEE_SAVED
    sd a0, STATE_AT(sp)
    sd a2, END_AT(sp)
    mv TERM, a0
    mv FREE, a1
    each LOAD_WORD, TERM, WORD_BYTES, STATE
1:  addi TERM, FREE, BLOCK_BYTES
    sd TERM, CURSOR_AT(sp)
    prepare_swap
    read_block
    xor CARRIED, s1, a0
    all_rounds

    ld TERM, STATE_AT(sp)
    ld FREE, CURSOR_AT(sp)
    ld CARRIED, END_AT(sp)
    add_chaining_value STATE, SCHEDULE
    each STORE_WORD, TERM, WORD_BYTES, STATE
    bne FREE, CARRIED, 1b

    each ld, sp, 8, CALLEE_SAVED
    addi sp, sp, FRAME_BYTES
    ret
end_function sha2_blocks
