/* The formulas of x25519.c and edwards.c, in the order that moves the fewest numbers. */
#include "field.inc"

.macro selected_limb how, rd, u, v
    bn.mac.\how \rd, ra, \u
    bn.mac SCRATCH, \v
.endm

/* result = first if ra is 1 and SCRATCH is 0, and second if they are the other way round. */
.macro select RESULT, FIRST, SECOND
    selected_limb start, zero, \u0, \v0
    selected_limb next, \r0, \u1, \v1
    selected_limb next, \r1, \u2, \v2
    selected_limb next, \r2, \u3, \v3
    selected_limb next, \r3, \u4, \v4
    selected_limb next, \r4, \u5, \v5
    selected_limb next, \r5, \u6, \v6
    selected_limb next, \r6, \u7, \v7
    bn.next \r7
.endm

.macro set_small value, lowest, others:vararg
    li \lowest, \value
    .irp x, \others
        li \x, 0
    .endr
.endm

/* x + z and x - z of the point that was doubled, and of the sum, as in RFC 7748. */
#define A sp, 0
#define B sp, 32
#define C sp, 64
#define D sp, 96
#define X_OUT 128(sp)
#define Z_OUT 132(sp)
#define SCALAR 136(sp)
#define POSITION 140(sp)
#define PREVIOUS_BIT 144(sp)

/* x goes to a0 and z to a3, from u at a1 and the scalar at a2. Between steps, the point that was
 * doubled has its x in S and its z in R. */
formula formula_ladder, 148
    sw a0, X_OUT
    sw a3, Z_OUT
    sw a2, SCALAR
    sw zero, PREVIOUS_BIT
    mv a0, a1
    load_constant
    load a0, 0, R
    set_small 1, S
    sum T, R, S
    store C, T
    difference T, R, S
    store D, T
    set_small 0, R
    li ra, 254
1:  sw ra, POSITION
    sum T, S, R
    difference S, S, R
    store A, T
    load C, R
    product T, R, S
    store B, T          /* C B */

    lw ra, POSITION
    lw t0, SCALAR
    lw t1, PREVIOUS_BIT
    srli t2, ra, 5
    slli t2, t2, 2
    add t0, t0, t2
    lw t0, 0(t0)
    srl t0, t0, ra
    andi t0, t0, 1
    sw t0, PREVIOUS_BIT
    xor ra, t0, t1
    xori SCRATCH, ra, 1
    load A, T
    select R, R, T
    store A, R          /* of the point to double */
    load D, R
    select S, R, S
    store D, S          /* the same */

    product S, R, T     /* D A */
    load B, R
    sum T, S, R
    difference S, S, R
    product R, S, S
    product S, T, T
    store C, S          /* the sum's x */
    load a0, 0, S
    product T, R, S     /* its z */
    load C, R
    sum S, R, T
    store C, S
    difference S, R, T
    load D, R
    store D, S

    product T, R, R
    load A, R
    product S, R, R
    product R, S, T
    store A, R
    difference T, S, T
    sum_a24_times S, S, T
    product R, S, T
    load A, S
    lw ra, POSITION
    addi ra, ra, -1
    bltz ra, 2f
    j 1b
2:  lw a0, X_OUT
    store a0, 0, S
    lw a0, Z_OUT
    store a0, 0, R
end_formula formula_ladder

/* An Edwards point at a0. */
#define E a0, 0
#define F a0, 32
#define G a0, 64
#define H a0, 96

/* 4 M + 3 S, since here a product is quicker than a square with two sums. e and g both have the
 * other sign than in edwards.c. */
formula formula_double, 0
    load_constant
    load E, R
    load F, S
    product T, R, S
    store E, T          /* X */
    load G, R
    product T, R, S
    product S, T, T
    sum S, S, S
    store F, S          /* 2 Z^2 */
    load H, S
    product T, R, S     /* Y */
    load E, R
    product S, R, T
    sum S, S, S
    store E, S
    product S, R, R
    product R, T, T
    sum T, S, R
    store H, T
    difference R, R, S
    store G, R
    load F, S
    difference S, S, R
    store F, S
end_formula formula_double

#define ADDEND 0(sp)
#define ADDEND_Z 4(sp)
#define SWAP 8(sp)
#define WAITING sp, 12

/* Points SCRATCH to the first or the second of two numbers at `base`, or to the other for -q. */
.macro one_of_two base, second
    lw SCRATCH, SWAP
    .if \second
        xori SCRATCH, SCRATCH, 32
    .endif
    add SCRATCH, SCRATCH, \base
.endm

/* a1 points to the addend, and a2 to its z or is 0. a3 is 32 to add its negative, and else 0. */
formula formula_add, 44
    sw a1, ADDEND
    sw a2, ADDEND_Z
    sw a3, SWAP
    load_constant
    load E, R
    load H, S
    product T, R, S
    store WAITING, T    /* T */
    load G, R
    product T, R, S
    store H, T          /* Y */
    load F, S
    product T, R, S
    lw SCRATCH, ADDEND_Z
    beqz SCRATCH, 1f
    load SCRATCH, 0, R
    product S, R, T
    store G, S
    load F, S
    j 2f
1:  store G, T          /* Z */
2:  load E, R
    product T, R, S     /* X */
    load H, R
    difference S, R, T
    store E, S
    sum S, R, T
    lw ra, ADDEND
    one_of_two ra, 0
    load SCRATCH, 0, R
    product T, R, S
    store H, T
    load E, S
    lw ra, ADDEND
    one_of_two ra, 1
    load SCRATCH, 0, R
    product T, R, S
    load H, R
    sum S, R, T
    store H, S
    difference S, R, T
    store E, S

    load WAITING, S
    lw SCRATCH, ADDEND
    load SCRATCH, 64, R
    product T, R, S
    load G, R
    sum S, R, T
    one_of_two a0, 1
    store SCRATCH, 32, S
    difference S, R, T
    one_of_two a0, 0
    store SCRATCH, 32, S
end_formula formula_add
