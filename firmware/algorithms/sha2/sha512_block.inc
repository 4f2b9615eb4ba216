/* One block of SHA-512 (FIPS 180-4 section 6.4.2). The working variables and the schedule do not
 * fit in the registers together, so the schedule is first expanded onto the stack, and each of the
 * two loops has all the registers. A word is a pair of them, high half first. */

#define STATE s0, s1, a0, a1, a2, a6, a7, ra, s2, s3, s4, s5, s6, s7, s8, s9

/* The pairs of schedule words 0 to 15, and so on modulo 16. There are only twelve pairs, so words
 * 4 to 7 share with words 12 to 15: a word is needed 2, 7, 15 and 16 steps after its own, and
 * one that shares makes room after the second use and is loaded again for the third. */
#define SHARED s10, s11, t0, t1, t2, t3, t4, t5
#define SCHEDULE s0, s1, a0, a1, a2, a6, a7, ra, SHARED, s2, s3, s4, s5, s6, s7, s8, s9, SHARED

/* While the rounds run. */
#define FREE t0, t1
#define B_XOR_C s10, s11
#define NEXT_K t2
#define NEXT_W t3
#define END_W t4

.equ SCHEDULE_AT, BLOCK_FRAME_AT
.equ CURSOR_AT, SCHEDULE_AT + ROUNDS * WORD_BYTES
.equ BLOCK_FRAME_BYTES, ROUNDS * WORD_BYTES + 4

table sha512_round_constants
    ROUND_CONSTANTS(EMIT_WORD)
end_table sha512_round_constants

.macro store_produced register, index
    sw \register, SCHEDULE_AT + WORD32_AT(\index)(sp)
.endm

/* Runs `producer register, index` to set one 32-bit word of the block. May clobber `scratch`. */
.macro set_block_word index, producer, scratch
    .if \index >= 8 && \index < 16 /* words 4 to 7, whose pairs start with words 12 to 15 */
        \producer \scratch, \index
        store_produced \scratch, \index
    .else
        produce_nth \index, \producer, SCHEDULE
        produce_nth \index, store_produced, SCHEDULE
    .endif
.endm

.macro load64 high, low, offset, base
    lw \low, \offset(\base)
    lw \high, \offset + 4(\base)
.endm

/* high:low += x_high:x_low. Clobbers TMP2. */
.macro add64 high, low, x_high=TMP1, x_low=TMP0
    add \low, \low, \x_low
    sltu TMP2, \low, \x_low
    add \high, \high, \x_high
    add \high, \high, TMP2
.endm

/* Sixteen steps of the schedule. Each replaces W(t - 16), in h0:l0, with W(t). */
.macro expand h0, l0, h1, l1, h2, l2, h3, l3, h4, l4, h5, l5, h6, l6, h7, l7, \
        h8, l8, h9, l9, h10, l10, h11, l11, h12, l12, h13, l13, h14, l14, h15, l15
    add64 \h0, \l0, \h9, \l9
    .ifc \h1, \h9
        load64 \h1, \l1, 8*(.Lstep+1), CURSOR
    .endif
    sigma64 sig0, \h1, \l1
    add64 \h0, \l0
    sigma64 sig1, \h14, \l14
    add64 \h0, \l0
    sw \l0, BLOCK_BYTES + 8 * .Lstep(CURSOR)
    sw \h0, BLOCK_BYTES + 8 * .Lstep + 4(CURSOR)
    .set .Lstep, .Lstep + 1
    .if .Lstep < BLOCK_WORDS
        expand \h1, \l1, \h2, \l2, \h3, \l3, \h4, \l4, \h5, \l5, \h6, \l6, \h7, \l7, \h8, \l8, \
            \h9, \l9, \h10, \l10, \h11, \l11, \h12, \l12, \h13, \l13, \h14, \l14, \h15, \l15, \
            \h0, \l0
    .endif
.endm

/* Equation 4.8. */
.macro choose to, e, f, g
    xor \to, \f, \g
    and \to, \to, \e
    xor \to, \to, \g
.endm

/* Equation 4.9, into b_xor_c. One round's a ^ b is the next one's b ^ c. */
.macro majority a, b, a_xor_b, b_xor_c
    xor \a_xor_b, \a, \b
    and \b_xor_c, \b_xor_c, \a_xor_b
    xor \b_xor_c, \b_xor_c, \b
.endm

/* Sixteen rounds. The registers are renamed from one to the next, and never moved. */
.macro rounds ah, al, bh, bl, ch, cl, dh, dl, eh, el, fh, fl, gh, gl, hh, hl, abh, abl, bch, bcl
    load64 TMP1, TMP0, 8*.Lstep, NEXT_K
    add64 \hh, \hl
    load64 TMP1, TMP0, 8*.Lstep, NEXT_W
    add64 \hh, \hl
    sigma64 sum1, \eh, \el
    add64 \hh, \hl
    choose TMP0, \el, \fl, \gl
    choose TMP1, \eh, \fh, \gh
    add64 \hh, \hl
    add64 \dh, \dl, \hh, \hl
    sigma64 sum0, \ah, \al
    add64 \hh, \hl
    majority \al, \bl, \abl, \bcl
    majority \ah, \bh, \abh, \bch
    add64 \hh, \hl, \bch, \bcl
    .set .Lstep, .Lstep + 1
    .if .Lstep < BLOCK_WORDS
        rounds \hh, \hl, \ah, \al, \bh, \bl, \ch, \cl, \dh, \dl, \eh, \el, \fh, \fl, \gh, \gl, \
            \bch, \bcl, \abh, \abl
    .endif
.endm

.macro add_chaining_value chain, offset, high, low, later:vararg
    load64 TMP1, TMP0, \offset, \chain
    add64 \high, \low
    .ifnb \later
        add_chaining_value \chain, \offset+8, \later
    .endif
.endm

/* From the block and the chaining value at `chain` to the next one in STATE. Preserves CURSOR.
 * `in_state` is of no use here, since the block has taken the registers of STATE. */
.macro compress_block chain, in_state
    sw CURSOR, CURSOR_AT(sp)
    addi CURSOR, sp, SCHEDULE_AT
    .balign 4
1:  .set .Lstep, 0
    expand SCHEDULE
    addi CURSOR, CURSOR, BLOCK_BYTES
    addi TMP0, sp, SCHEDULE_AT + (ROUNDS - BLOCK_WORDS) * WORD_BYTES
    bne CURSOR, TMP0, 1b
    lw CURSOR, CURSOR_AT(sp)

    each_state_word load_state_word, \chain
    xor s10, a0, a2 /* B_XOR_C */
    xor s11, a1, a6
    la NEXT_K, sha512_round_constants
    addi NEXT_W, sp, SCHEDULE_AT
    addi END_W, sp, SCHEDULE_AT + ROUNDS * WORD_BYTES
    .balign 4
2:  .set .Lstep, 0
    rounds STATE, FREE, B_XOR_C
    addi NEXT_K, NEXT_K, BLOCK_BYTES
    addi NEXT_W, NEXT_W, BLOCK_BYTES
    bne NEXT_W, END_W, 2b
    add_chaining_value \chain, 0, STATE
.endm
