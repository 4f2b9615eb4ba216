/* The products that a compiler calls for on a core without M. Those of libgcc branch on each bit of
 * an operand, which would give away the secrets of Poly1305, the lattices and the curves. */
#include "assembly.h"

/* a0 = a0 a1, modulo 2^32. Changes a1 to a4. */
.weak __mulsi3
local_function __mulsi3
    mv a2, a0
    li a0, 0
    li a3, 4
1:  .rept 8
        srai a4, a1, 31
        slli a1, a1, 1
        and a4, a4, a2
        slli a0, a0, 1
        add a0, a0, a4
    .endr
    addi a3, a3, -1
    bnez a3, 1b
    ret
end_function __mulsi3

/* Multiplies the halves of a word, in a2 and a3, by the top 16 bits of `y`, into a4 and a5.
 * Below those bits, `y` has a single one, whose way up counts the passes. Changes y, a0 and t0. */
.macro times_half y
    li a4, 0
    li a5, 0
1:  .rept 8
        srai a0, \y, 31
        slli \y, \y, 1
        and t0, a0, a2
        slli a4, a4, 1
        add a4, a4, t0
        and a0, a0, a3
        slli a5, a5, 1
        add a5, a5, a0
    .endr
    slli a0, \y, 1
    bnez a0, 1b
.endm

/* a1:a0 = a1:a0 a3:a2, modulo 2^64.
 *
 * C widens two words to get their whole product, so the high words are nearly always 0 or -1. Only
 * whether both are decides a branch. */
.weak __muldi3
local_function __muldi3
    addi sp, sp, -16
    addi a4, a1, 1
    addi a5, a3, 1
    or a4, a4, a5
    srli a4, a4, 1
    bnez a4, .Lwide
    and a1, a1, a2
    and a3, a3, a0
    add a1, a1, a3
    neg t1, a1

    /* t1 is the sum of the cross products. */
.Llow_words:
    sw t1, 0(sp)
    lui a4, 0x8
    slli t1, a0, 16
    or t1, t1, a4
    srli a1, a0, 16
    slli a1, a1, 16
    or a1, a1, a4
    srli a3, a2, 16
    slli a2, a2, 16
    srli a2, a2, 16
    times_half a1
    mv t2, a4
    mv a1, a5
    times_half t1

    /* The product is a1 2^32 + (t2 + a5) 2^16 + a4. */
    add a5, a5, t2
    sltu a2, a5, t2
    slli a2, a2, 16
    add a1, a1, a2
    srli a2, a5, 16
    add a1, a1, a2
    slli a0, a5, 16
    add a0, a0, a4
    sltu a2, a0, a4
    add a1, a1, a2
    lw a2, 0(sp)
    add a1, a1, a2
    addi sp, sp, 16
    ret

.Lwide:
    sw ra, 0(sp)
    sw a0, 4(sp)
    sw a2, 8(sp)
    sw a1, 12(sp)
    mv a1, a3
    call __mulsi3
    lw a1, 12(sp)
    sw a0, 12(sp)
    lw a0, 8(sp)
    call __mulsi3
    lw t1, 12(sp)
    add t1, t1, a0
    lw ra, 0(sp)
    lw a0, 4(sp)
    lw a2, 8(sp)
    j .Llow_words
end_function __muldi3
