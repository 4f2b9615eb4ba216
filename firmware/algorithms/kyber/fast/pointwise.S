/* Sums and products of polynomials, word by word. */
#include "lanes.inc"

.equ WORDS_PER_PASS, 16

/* a0 = a0 `operation` a1 */
.macro combine operation, finish
    addi a2, a0, POLY_BYTES
    .balign 4
1:  .set .Loffset, 0
    .rept WORDS_PER_PASS
        lw a4, .Loffset(a0)
        lw a5, .Loffset(a1)
        \operation a4, a4, a5
        .ifnb \finish
            \finish a4
        .endif
        sw a4, .Loffset(a0)
        .set .Loffset, .Loffset + 4
    .endr
    addi a0, a0, 4 * WORDS_PER_PASS
    addi a1, a1, 4 * WORDS_PER_PASS
    bne a0, a2, 1b
    ret
.endm

function poly_add
    combine lanes_add
end_function poly_add

function poly_subtract
    prepare_bias 4
    combine lanes_subtract, lanes_bias
end_function poly_subtract

/* FIPS 203, algorithm 12, by Karatsuba's method. For each of four neighbouring words, the products
 * of the low lanes, of the high lanes and of the lanes' sums are added up over all terms, and then
 * reduced once. With four terms, the cross products reach 8 * 4096 * 16q, which is below 2^31. */

#define SUM a0
#define A a1
#define B a2
#define LATER_TERMS a3 /* where the code for the terms after the first starts */
#define GAMMAS t2
#define END s0
#define SUMS_0 a6, a7, t3
#define SUMS_1 t4, t5, t6
#define SUMS_2 s4, s5, s6
#define SUMS_3 s7, s8, s9
#define SAVED s0, s1, s2, s3, SUMS_2, SUMS_3

.macro accumulate sum, a, b, term
    .if \term == 0
        lane_multiply \sum, \a, \b
    .else
        lane_multiply SCRATCH, \a, \b
        lanes_add \sum, \sum, SCRATCH
    .endif
.endm

.macro multiply_word term, offset, low, high, all
    load_lanes a4, s1, (\term*POLY_BYTES+\offset), A
    load_lanes s2, s3, (\term*POLY_BYTES+\offset), B
    accumulate \low, a4, s2, \term
    accumulate \high, s1, s3, \term
    lanes_add a4, a4, s1
    lanes_add s2, s2, s3
    accumulate \all, a4, s2, \term
.endm

.macro multiply_term term
    multiply_word \term, 0, SUMS_0
    multiply_word \term, 4, SUMS_1
    multiply_word \term, 8, SUMS_2
    multiply_word \term, 12, SUMS_3
.endm

/* With gamma in a4. */
.macro finish_word offset, low, high, all
    lanes_subtract \all, \all, \low
    lanes_subtract \all, \all, \high
    lane_reduce \high
    accumulate \low, \high, a4, 1
    lanes_from_words \low, \all, \high
    sw \low, \offset(SUM)
.endm

/* The gammas are the last 64 zetas, each followed by its negative. */
table poly_gammas
    .set .Lnode, 64
    .rept 64
        zeta .Lnode
        .half .Lzeta
        .set .Lnode, .Lnode + 1
    .endr
end_table poly_gammas

table poly_multiply_entries
    .irp terms, 1, 2, 3, 4
        .if \terms <= KYBER_K
            .word .Lterms_\terms
        .endif
    .endr
end_table poly_multiply_entries

function poly_multiply
    addi sp, sp, -48
    each_saved sw, SAVED
    slli a3, a3, 2
    lui a4, %hi(poly_multiply_entries - 4)
    add a4, a4, a3
    lw LATER_TERMS, %lo(poly_multiply_entries - 4)(a4)
    la GAMMAS, poly_gammas
    addi END, SUM, POLY_BYTES
    prepare_products
    .balign 4
1:  multiply_term 0
    jr LATER_TERMS
    .irp terms, 4, 3, 2
        .if \terms <= KYBER_K
            .balign 4
.Lterms_\terms:
            multiply_term (\terms-1)
        .endif
    .endr
.Lterms_1:
    lhu a4, 0(GAMMAS)
    finish_word 0, SUMS_0
    lane_negate a4
    finish_word 4, SUMS_1
    lhu a4, 2(GAMMAS)
    finish_word 8, SUMS_2
    lane_negate a4
    finish_word 12, SUMS_3
    addi GAMMAS, GAMMAS, 4
    addi A, A, 16
    addi B, B, 16
    addi SUM, SUM, 16
    bne SUM, END, 1b
    each_saved lw, SAVED
    addi sp, sp, 48
    ret
end_function poly_multiply
