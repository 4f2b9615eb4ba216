/* The NTT and its inverse (FIPS 203, algorithms 9 and 10), each in two passes over 128 words. Both
 * lanes of a word have the same twiddle factors in every layer.
 *
 * The outer pass does three layers on columns of 8 words that lie 16 apart, with its 7 factors in
 * registers. The inner pass does four on blocks of 16 neighbours, and reads its factors from a
 * table in the order of their use. The factors form a binary tree: node n has children 2n and
 * 2n + 1, and holds zeta n. */
#include "lanes.inc"

#define WORDS a0
#define TWIDDLES a1
#define END a2
#define PRODUCT a4
#define TWIDDLE s0 /* of the inner pass */

/* Word i lies in register 16 + i. In the outer pass, node n lies where word 8 + n would. */
#define WORD_0 a6
#define SAVED s0, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

.equ BLOCK_BYTES, 16 * 4
.equ INVERSE_OF_128, KYBER_Q - (KYBER_Q - 1) / 128

/* Runs `action` on the registers of up to three words. */
.macro on_words action, i, j=0, k=0
    .altmacro
    on_registers \action, %(16+\i), %(16+\j), %(16+\k)
.endm
.macro on_registers action, i, j, k
    .noaltmacro
    \action x\i, x\j, x\k
.endm

/* Runs `action` for each butterfly of these layers of the subtree at `root`. It finds the first
 * word in .Li, the second in .Lj, the node in .Lnode and the place within the node in .Lplace. */
.macro for_butterflies action, root, words, distances:vararg
    .irp distance, \distances
        .set .Lcount, 0
        .rept \words / 2
            .set .Lplace, .Lcount % \distance
            .set .Li, 2 * .Lcount - .Lplace
            .set .Lj, .Li + \distance
            .set .Lnode, ((\root) * \words / 2 + .Lcount) / \distance
            \action
            .set .Lcount, .Lcount + 1
        .endr
    .endr
.endm

.macro each_word action, count, stride
    .set .Li, 0
    .rept \count
        .set .Loffset, .Li * \stride
        on_words \action, .Li
        .set .Li, .Li + 1
    .endr
.endm
.macro load x, unused:vararg
    lw \x, .Loffset(WORDS)
.endm
.macro store x, unused:vararg
    sw \x, .Loffset(WORDS)
.endm
.macro bias x, unused:vararg
    lanes_bias \x
.endm
.macro trim x, unused:vararg
    lanes_trim \x
.endm
.macro trim_words words:vararg
    .irp word, \words
        on_words trim, \word
    .endr
.endm

.macro set_twiddle register, unused:vararg
    as_twiddle .Lzeta
    li \register, .Ltwiddle
.endm

.macro outer_pass sign, body
    .irp node, 1, 2, 3, 4, 5, 6, 7
        zeta \node, \sign
        on_words set_twiddle, (8+\node)
    .endr
    addi END, WORDS, BLOCK_BYTES
    .balign 4
1:  each_word load, 8, BLOCK_BYTES
    \body
    each_word store, 8, BLOCK_BYTES
    addi WORDS, WORDS, 4
    bne WORDS, END, 1b
    addi WORDS, WORDS, -BLOCK_BYTES
.endm

.macro inner_pass table, body
    la TWIDDLES, \table
    addi END, WORDS, POLY_BYTES
    .set .Ltaken, 0
    .balign 4
1:  each_word load, 16, 4
    \body
    each_word store, 16, 4
    addi TWIDDLES, TWIDDLES, .Ltaken
    addi WORDS, WORDS, BLOCK_BYTES
    bne WORDS, END, 1b
    addi WORDS, WORDS, -POLY_BYTES
.endm

.macro take_twiddle
    LOAD_TWIDDLE TWIDDLE, .Ltaken(TWIDDLES)
    .set .Ltaken, .Ltaken + TWIDDLE_BYTES
.endm

.macro emit_twiddle z
    as_twiddle \z
    .if TWIDDLE_BYTES == 4
        .word .Ltwiddle
    .else
        .half .Ltwiddle
    .endif
.endm

.macro enter
    addi sp, sp, -48
    each_saved sw, SAVED
.endm

.macro leave
    each_saved lw, SAVED
    addi sp, sp, 48
    ret
.endm

/* Forward. Each layer adds or takes off less than q. The bias of 7q goes into the words that the
 * first layer keeps, and from them into all others, which end below 2q + 7q + 7q. */

.macro forward x, y, z
    lanes_times PRODUCT, \y, \z
    lanes_subtract \y, \x, PRODUCT
    lanes_add \x, \x, PRODUCT
.endm

.macro outer_forward
    on_words forward, .Li, .Lj, (8+.Lnode)
.endm

.macro inner_forward
    .if .Lplace == 0
        take_twiddle
    .endif
    on_words forward, .Li, .Lj, (8-16) /* TWIDDLE is register 8 */
.endm

.macro forward_twiddle
    .if .Lplace == 0
        zeta .Lnode
        emit_twiddle .Lzeta
    .endif
.endm

.macro forward_column
    each_word bias, 4, 0
    for_butterflies outer_forward, 1, 8, 4, 2, 1
.endm

.macro forward_block
    for_butterflies inner_forward, 1, 16, 8, 4, 2, 1
.endm

table poly_ntt_twiddles
    .irp root, 8, 9, 10, 11, 12, 13, 14, 15
        for_butterflies forward_twiddle, \root, 16, 8, 4, 2, 1
    .endr
end_table poly_ntt_twiddles

function poly_ntt
    enter
    prepare_ntt 7
    outer_pass 1, forward_column
    inner_pass poly_ntt_twiddles, forward_block
    leave
end_function poly_ntt

/* Inverse. A butterfly takes words below 8q, and gives their sum and a product below q.
 *
 * The factor 1/128 goes into the first product that a value meets, which is at place 0 of a node.
 * In a block, only word 0 meets none, and takes it alone. */

.macro inverse x, y, z
    lanes_subtract PRODUCT, \x, \y
    lanes_bias PRODUCT
    lanes_add \x, \x, \y
    lanes_times \y, PRODUCT, \z
.endm

.macro outer_inverse
    on_words inverse, .Li, .Lj, (8+.Lnode)
.endm

.macro inner_inverse
    .if .Lplace <= 1
        take_twiddle
    .endif
    on_words inverse, .Li, .Lj, (8-16)
.endm

.macro inverse_twiddle
    .if .Lplace == 0
        zeta .Lnode, -1
        emit_twiddle (.Lzeta*INVERSE_OF_128%KYBER_Q)
    .elseif .Lplace == 1
        emit_twiddle .Lzeta
    .endif
.endm

/* From below 2q to below 2q. */
.macro inverse_block
    for_butterflies inner_inverse, 1, 16, 1, 2, 4
    trim_words 0, 8 /* from 16q */
    for_butterflies inner_inverse, 1, 16, 8
    trim_words 1, 1, 2, 3 /* from 8q, 4q and 4q */
    take_twiddle
    lanes_times WORD_0, WORD_0, TWIDDLE
.endm

/* From below 2q to below 4q. */
.macro inverse_column
    for_butterflies outer_inverse, 1, 8, 1, 2, 4
    trim_words 0 /* from 16q */
.endm

table poly_inverse_ntt_twiddles
    .irp root, 8, 9, 10, 11, 12, 13, 14, 15
        for_butterflies inverse_twiddle, \root, 16, 1, 2, 4, 8
        emit_twiddle INVERSE_OF_128
    .endr
end_table poly_inverse_ntt_twiddles

function poly_inverse_ntt
    enter
    prepare_ntt 8
    inner_pass poly_inverse_ntt_twiddles, inverse_block
    outer_pass -1, inverse_column
    leave
end_function poly_inverse_ntt
