/* The group law in Jacobian coordinates. Costs are in multiplications M and squarings S. */
#include "p256.h"

void point_from_affine(struct jacobian *p, const struct affine *q) {
    number_copy(p->scaled.x, q->x);
    number_copy(p->scaled.y, q->y);
    number_copy(p->z, field_one);
}

#ifndef FORMULAS_IN_ASSEMBLY
/* 4 M + 4 S. The usual result is scaled by a half, which leaves no multiples of 4 or 8. */
void point_double(struct jacobian *p) {
    limb *const x = p->scaled.x, *const y = p->scaled.y;
    number slope, s, t;
    field_square(s, p->z);
    field_multiply(p->z, p->z, y);
    field_subtract(t, x, s);
    field_add(s, x, s);
    field_multiply(slope, s, t);
    field_halve(t, slope);
    field_add(slope, slope, t); /* 3/2 (x^2 - z^4) */
    field_square(s, y);
    field_multiply(t, x, s);
    field_square(x, slope);
    field_subtract(x, x, t);
    field_subtract(x, x, t);
    field_square(s, s);
    field_subtract(t, t, x);
    field_multiply(t, t, slope);
    field_subtract(y, t, s);
}
#endif

/* r = (x z^2, y z^3), in 3 M + S */
static void point_scale(struct affine *r, const struct affine *q, const number z) {
    number power;
    field_square(power, z);
    field_multiply(r->x, q->x, power);
    field_multiply(power, power, z);
    field_multiply(r->y, q->y, power);
}

/* From p to q, which has p's z. */
static void point_step(struct affine *step, const struct jacobian *p, const struct affine *q) {
    field_subtract(step->x, q->x, p->scaled.x);
    field_subtract(step->y, q->y, p->scaled.y);
}

/* Adds to p the point that `step` leads to, in 5 M + 2 S. z grows by the factor step->x, and
 * `former` becomes the old p with the new z. */
static void point_add_step(struct jacobian *p, const struct affine *step, struct affine *former) {
    limb *const x = p->scaled.x, *const y = p->scaled.y;
    number t;
    field_multiply(p->z, p->z, step->x);
    field_square(t, step->x);
    field_multiply(former->x, x, t);
    field_multiply(t, t, step->x);
    field_multiply(former->y, y, t);
    field_square(x, step->y);
    field_subtract(x, x, t);
    field_subtract(x, x, former->x);
    field_subtract(x, x, former->x);
    field_subtract(t, former->x, x);
    field_multiply(t, t, step->y);
    field_subtract(y, t, former->y);
}

#ifndef FORMULAS_IN_ASSEMBLY
/* Returns whether p was q. The formula then gives z = 0, as it rightly does for -q. */
static bool point_add_distinct(struct jacobian *p, const struct affine *q) {
    struct affine step, former;
    point_scale(&step, q, p->z);
    point_step(&step, p, &step);
    point_add_step(p, &step, &former);
    return (limb)number_is_zero(step.x) & number_is_zero(step.y);
}
#endif

void point_add(struct jacobian *p, const struct affine *q) {
    point_add_distinct(p, q);
    ASSERT_BOUND(!number_is_zero(p->z));
}

void point_add_or_double(struct jacobian *p, const struct affine *q) {
    struct jacobian twice;
    point_from_affine(&twice, q);
    point_double(&twice);
    limb equal = mask_of(point_add_distinct(p, q));
    number_copy_if(p->scaled.x, twice.scaled.x, equal);
    number_copy_if(p->scaled.y, twice.scaled.y, equal);
    number_copy_if(p->z, twice.z, equal);
    ASSERT_BOUND(!number_is_zero(p->z));
}

void point_add_public(struct jacobian *p, const struct affine *q) {
    if (number_is_zero(p->z)) {
        point_from_affine(p, q);
    } else if (point_add_distinct(p, q)) {
        point_from_affine(p, q);
        point_double(p);
    }
}

/* Each sum shares its z with twice the point, which so needs no scaling for the next. The factors
 * between one z and the next then let one inversion serve them all. */
void point_odd_multiples(struct affine table[MULTIPLES]) {
    struct jacobian twice;
    number factors[MULTIPLES - 1];
    point_from_affine(&twice, table);
    point_double(&twice);
    point_scale(table, table, twice.z);
    for (int i = 1; i < MULTIPLES; i++) {
        struct affine step, former;
        point_step(&step, &twice, &table[i - 1]);
        point_add_step(&twice, &step, &former);
        number_copy(factors[i - 1], step.x);
        table[i] = twice.scaled;
        twice.scaled = former;
    }
    ASSERT_BOUND(!number_is_zero(twice.z));
    limb *const inverse = twice.z;
    modular_invert(inverse, twice.z, &p256_prime);
    for (int i = MULTIPLES; i--;) {
        point_scale(&table[i], &table[i], inverse);
        if (i) field_multiply(inverse, inverse, factors[i - 1]);
    }
}

void point_coordinates(struct affine *plain, const struct jacobian *p) {
    number inverse;
    modular_invert(inverse, p->z, &p256_prime);
    point_scale(plain, &p->scaled, inverse);
    field_multiply(plain->x, plain->x, number_one);
    field_multiply(plain->y, plain->y, number_one);
}
