/* The formulas of point.c, in the order that moves the fewest numbers. a0 points to p. */
#include "field.inc"

#define X a0, 0
#define Y a0, 32
#define Z a0, 64

#define SLOPE sp, 0

formula formula_double, 32
    load_constant
    load Z, R
    load Y, S
    product T, R, S
    store Z, T
    product T, R, R
    load X, R
    difference S, R, T
    sum T, R, T
    product R, S, T
    half S, R
    sum R, R, S         /* the slope, 3/2 (x^2 - z^4) */
    store SLOPE, R
    load Y, S
    product T, S, S
    load X, S
    product R, S, T     /* x y^2 */
    product S, T, T
    store Y, S          /* y^4 */
    load SLOPE, S
    product T, S, S
    difference T, T, R
    difference T, T, R
    store X, T
    difference R, R, T
    product T, R, S
    load Y, R
    difference T, T, R
    store Y, T
end_formula formula_double

#define Z_CUBED sp, 0
#define STEP_Y Z_CUBED
#define STEP_CUBED sp, 32
#define OTHER 64(sp)

.macro gather_bits limbs:vararg
    .irp x, \limbs
        or ra, ra, \x
    .endr
.endm

/* a1 points to q. It returns 0 in a0 if p was q. */
formula formula_add, 68
    sw a1, OTHER
    load_constant
    li ra, 0
    load Z, R
    product S, R, R
    product T, R, S
    store Z_CUBED, T
    lw SCRATCH, OTHER
    load SCRATCH, 0, R
    product T, R, S
    load X, R
    difference T, T, R  /* the step in x */
    gather_bits T
    load Z, S
    product R, S, T
    store Z, R
    product R, T, T
    product S, R, T
    store STEP_CUBED, S
    load X, T
    product S, R, T
    store X, S          /* the former x, with the new z */
    load Z_CUBED, R
    lw SCRATCH, OTHER
    load SCRATCH, 32, S
    product T, R, S
    load Y, R
    difference T, T, R  /* the step in y */
    gather_bits T
    store STEP_Y, T
    load STEP_CUBED, S
    product T, R, S
    store Y, T          /* the former y */
    load STEP_Y, R
    product T, R, R
    difference T, T, S
    load X, S
    difference T, T, S
    difference T, T, S
    store X, T
    difference S, S, T
    product T, R, S
    load Y, R
    difference T, T, R
    store Y, T
    mv a0, ra
end_formula formula_add
