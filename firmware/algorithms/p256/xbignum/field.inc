/* The field of P-256 on banks, p = 2^256 - 2^224 + 2^192 + 2^96 - 1. Operands and results are below
 * p. Each macro works out its result less p, and adds p back if that is negative. */
#include "banks.inc"

#define ONE CONSTANT

.macro load_constant
    li ONE, 1
.endm

/* The accumulator has what lies above the result: 0 or -1. */
.macro add_p_if_negative RESULT
    bn.next SCRATCH
    neg SCRATCH, SCRATCH
#ifdef CHECK_BOUNDS
    addi ONE, ONE, 1
    assert_below SCRATCH, ONE
    load_constant
#endif
    bn.sub.start zero, \r0, SCRATCH
    bn.add.next \r0, \r1, zero
    bn.add.next \r1, \r2, zero
    bn.add.next \r2, \r3, SCRATCH
    bn.add.next \r3, \r4, zero
    bn.add.next \r4, \r5, zero
    bn.add.next \r5, \r6, SCRATCH
    bn.sub.next \r6, \r7, SCRATCH
    bn.next \r7
.endm

/* Montgomery's product, in 98 cycles, or the square in 70. The result is neither operand.
 *
 * As p = -1 modulo 2^96, a limb of the multiple q of p that clears the low half is just the low
 * word of its column. It is added again 3, 6 and 8 columns later, and subtracted 7 later. Then a
 * limb of the result takes its register. */
.macro product RESULT, FIRST, SECOND
    column 0, start, zero, THE_OPERANDS
    column 1, next, \r0, THE_OPERANDS
    column 2, next, \r1, THE_OPERANDS
    column 3, next, \r2, THE_OPERANDS
    bn.add \r0, zero
    column 4, next, \r3, THE_OPERANDS
    bn.add \r1, zero
    column 5, next, \r4, THE_OPERANDS
    bn.add \r2, zero
    column 6, next, \r5, THE_OPERANDS
    bn.add \r3, \r0
    column 7, next, \r6, THE_OPERANDS
    bn.add \r4, zero
    bn.sub \r1, \r0
    column 8, next, \r7, THE_OPERANDS
    bn.add \r5, \r2
    bn.sub \r0, \r1
    bn.add ONE, zero
    column 9, next, \r0, THE_OPERANDS
    bn.add \r6, \r3
    bn.sub \r1, \r2
    column 10, next, \r1, THE_OPERANDS
    bn.add \r7, \r4
    bn.sub \r2, \r3
    column 11, next, \r2, THE_OPERANDS
    bn.sub \r5, ONE
    bn.sub \r3, \r4
    column 12, next, \r3, THE_OPERANDS
    bn.add \r6, zero
    bn.sub \r4, \r5
    column 13, next, \r4, THE_OPERANDS
    bn.add \r7, zero
    bn.sub \r5, \r6
    column 14, next, \r5, THE_OPERANDS
    bn.sub zero, ONE
    bn.sub \r6, \r7
    bn.add.next \r6, \r7, ONE
    bn.sub.next \r7, zero, ONE
    add_p_if_negative THE_RESULT
.endm

/* In these three, the result may be an operand. */
.macro sum RESULT, FIRST, SECOND
    bn.add.start zero, \u0, \v0
    bn.add ONE, zero
    bn.add.next \r0, \u1, \v1
    bn.add.next \r1, \u2, \v2
    bn.add.next \r2, \u3, \v3
    bn.sub zero, ONE
    bn.add.next \r3, \u4, \v4
    bn.add.next \r4, \u5, \v5
    bn.add.next \r5, \u6, \v6
    bn.sub zero, ONE
    bn.add.next \r6, \u7, \v7
    bn.add ONE, zero
    bn.sub.next \r7, zero, ONE
    add_p_if_negative THE_RESULT
.endm

.macro difference RESULT, FIRST, SECOND
    bn.sub.start zero, \u0, \v0
    middle_limbs sub, THE_RESULT, THE_OPERANDS
    bn.sub.next \r6, \u7, \v7
    bn.next \r7
    add_p_if_negative THE_RESULT
.endm

/* Times 2^31, less the lowest word. That word is 2^31 for an odd number, which then also gets
 * (p + 1) / 2 = 2^255 - 2^223 + 2^191 + 2^95. */
.macro half RESULT, FIRST
    li CONSTANT, 1 << 31
    bn.mac.start zero, \u0, CONSTANT
    bn.mac.next SCRATCH, \u1, CONSTANT
    bn.mac.next \r0, \u2, CONSTANT
    bn.mac.next \r1, \u3, CONSTANT
    bn.add SCRATCH, zero
    bn.mac.next \r2, \u4, CONSTANT
    bn.mac.next \r3, \u5, CONSTANT
    bn.mac.next \r4, \u6, CONSTANT
    bn.add SCRATCH, zero
    bn.mac.next \r5, \u7, CONSTANT
    bn.sub zero, SCRATCH
    bn.add.next \r6, SCRATCH, zero
    bn.next \r7
    load_constant
.endm
