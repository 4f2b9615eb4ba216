/* The field modulo 2^255 - 19 on banks, by the method of field25519.h. A macro works out twice the
 * top limb, so that the word above it is the excess. `spare` is a register that it may overwrite:
 * ra in a formula, or else the first operand's top limb. */
#include "banks.inc"

#define NINETEEN CONSTANT

.macro load_constant
    li NINETEEN, 19
.endm

/* After limb 6, adds what was left of the top limb. */
.macro finish r6, r7, more=zero
    bn.add.next \r6, \r7, \more
    bn.next \r7
#ifdef CHECK_BOUNDS
    bn.next SCRATCH
    li CONSTANT, 1
    assert_below SCRATCH, CONSTANT
    load_constant
#endif
.endm

/* In 81 cycles, or the square in 53. The result is neither operand.
 *
 * Columns 6 to 14 come first, and their high half waits in the result's registers. As 2^256 is 38,
 * each low column takes 38 times a limb of it. Column 5 leaves a carry of more than a word, which
 * is why column 6 is among the first. */
.macro product RESULT, FIRST, SECOND, spare=ra
    column 6, start, zero, THE_OPERANDS
    column 7, next, SCRATCH, THE_OPERANDS
    column 8, next, \r7, THE_OPERANDS
    column 9, next, \r0, THE_OPERANDS
    column 10, next, \r1, THE_OPERANDS
    column 11, next, \r2, THE_OPERANDS
    column 12, next, \r3, THE_OPERANDS
    column 13, next, \r4, THE_OPERANDS
    column 14, next, \r5, THE_OPERANDS
    bn.next \r6
    bn.add.start \spare, \r7, \r7
    bn.mac2 NINETEEN, \spare
    bn.mac2 NINETEEN, \spare
    bn.next \r7
    srli \r7, \r7, 1
    column 0, start, \spare, THE_OPERANDS
    bn.mac NINETEEN, \spare
    bn.mac2 NINETEEN, \r0
    column 1, next, \r0, THE_OPERANDS
    bn.mac2 NINETEEN, \r1
    column 2, next, \r1, THE_OPERANDS
    bn.mac2 NINETEEN, \r2
    column 3, next, \r2, THE_OPERANDS
    bn.mac2 NINETEEN, \r3
    column 4, next, \r3, THE_OPERANDS
    bn.mac2 NINETEEN, \r4
    column 5, next, \r4, THE_OPERANDS
    bn.mac2 NINETEEN, \r5
    bn.mac2.next \r5, NINETEEN, \r6
    bn.add SCRATCH, zero
    finish \r6, \r7
.endm

/* In the others, the result may be an operand. */
.macro sum RESULT, FIRST, SECOND
    bn.add.start zero, \u7, \v7
    bn.add \u7, \v7
    bn.next \r7
    srli \r7, \r7, 1
    bn.add.start SCRATCH, \u0, \v0
    bn.mac NINETEEN, SCRATCH
    middle_limbs add, THE_RESULT, THE_OPERANDS
    finish \r6, \r7
.endm

/* The excess e is from -2 to 1. The top limb keeps bit 255 set, so that no borrow from below passes
 * it, and the carry into the lowest limb is 19 (e - 1) = 19 (e + 2) - 57. */
.macro difference RESULT, FIRST, SECOND
    bn.sub.start zero, \u7, \v7
    bn.sub \u7, \v7
    bn.next \r7
    bn.sub.start SCRATCH, \u0, \v0
    addi SCRATCH, SCRATCH, 2
    bn.mac NINETEEN, SCRATCH
    li SCRATCH, 57
    bn.sub zero, SCRATCH
    middle_limbs sub, THE_RESULT, THE_OPERANDS
    srli \r7, \r7, 1
    li SCRATCH, 1 << 31
    finish \r6, \r7, SCRATCH
.endm

.macro scaled_limb rd, u, v
    bn.mac.next \rd, SCRATCH, \v
    bn.add \u, zero
.endm

/* first + 121665 second */
.macro sum_a24_times RESULT, FIRST, SECOND, spare=ra
    li SCRATCH, 121665
    bn.add.start zero, \u7, \u7
    bn.mac2 SCRATCH, \v7
    bn.next \r7
    srli \r7, \r7, 1
    bn.add.start \spare, \u0, zero
    bn.mac SCRATCH, \v0
    bn.mac NINETEEN, \spare
    scaled_limb \r0, \u1, \v1
    scaled_limb \r1, \u2, \v2
    scaled_limb \r2, \u3, \v3
    scaled_limb \r3, \u4, \v4
    scaled_limb \r4, \u5, \v5
    scaled_limb \r5, \u6, \v6
    finish \r6, \r7
.endm
