/* poly1305_compact.c with everything in registers. That file gives the ranges. */
#include "assembly.h"
#include "move_words.inc"
#include "unaligned.h"

#define H0 a3
#define H1 a4
#define H2 a5
#define H3 a6
#define CARRY a7
#define X0 t0
#define X1 t1
#define X2 t2
#define X3 t3
#define TOP t4
#define R0 s0
#define R1 s1
#define R2 s2
#define R3 s3
/* 5 * R / 4 */
#define W1 s4
#define W2 s5
#define W3 s6

/* The frame has the saved registers, and then room for a copy of a block that is not aligned. */
#ifdef ALIGNED_ACCESS_ONLY
#define BLOCK t6
#define FRAME_BYTES 48
#else
#define BLOCK a1
#define FRAME_BYTES 32
#endif

/* x = h + CARRY + a word of the block */
.macro add_limb x, h, offset
    lw t5, \offset(BLOCK)
    add \x, \h, CARRY
    sltu CARRY, \x, CARRY
    add \x, \x, t5
    sltu t5, \x, t5
    add CARRY, CARRY, t5
.endm

/* CARRY:h += x * factor */
.macro accumulate h, x, factor
    mul t5, \x, \factor
    add \h, \h, t5
    sltu t5, \h, t5
    add CARRY, CARRY, t5
    mulhu t5, \x, \factor
    add CARRY, CARRY, t5
.endm

/* CARRY:h = CARRY + the products of TOP and X0 to X3 with their factors */
.macro product_limb h, top_factor, f0, f1, f2, f3
    mul \h, X0, \f0
    .ifc \top_factor, none
        mulhu CARRY, X0, \f0
    .else
        mul t5, TOP, \top_factor
        add t5, t5, CARRY
        mulhu CARRY, X0, \f0
        add \h, \h, t5
        sltu t5, \h, t5
        add CARRY, CARRY, t5
    .endif
    accumulate \h, X1, \f1
    accumulate \h, X2, \f2
    accumulate \h, X3, \f3
.endm

.macro five_quarters to, x
    srli \to, \x, 2
    add \to, \to, \x
.endm

/* a0 = poly, a1 = data, a2 = end */
function poly1305_blocks
    addi sp, sp, -FRAME_BYTES
    move_words sw, 0, sp, R0, R1, R2, R3, W1, W2, W3
    move_words lw, 0, a0, H0, H1, H2, H3, CARRY, R0, R1, R2, R3
    five_quarters W1, R1
    five_quarters W2, R2
    five_quarters W3, R3

    .balign 4
1:
#ifdef ALIGNED_ACCESS_ONLY
    mv BLOCK, a1
    align_input BLOCK, 16, 32, X0, X1, X2
#endif
    andi TOP, CARRY, 3
    andi t5, CARRY, -4
    five_quarters CARRY, t5
    add_limb X0, H0, 0
    add_limb X1, H1, 4
    add_limb X2, H2, 8
    add_limb X3, H3, 12
    add TOP, TOP, CARRY
    addi TOP, TOP, 1

    product_limb H0, none, R0, W3, W2, W1
    product_limb H1, W1, R1, R0, W3, W2
    product_limb H2, W2, R2, R1, R0, W3
    product_limb H3, W3, R3, R2, R1, R0
    mul t5, TOP, R0
    add CARRY, CARRY, t5
    addi a1, a1, 16
    bne a1, a2, 1b

    move_words sw, 0, a0, H0, H1, H2, H3, CARRY
    move_words lw, 0, sp, R0, R1, R2, R3, W1, W2, W3
    addi sp, sp, FRAME_BYTES
    ret
end_function poly1305_blocks
