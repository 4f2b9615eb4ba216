/* The group law of RFC 8032, 5.1.4, and multiples of points. Costs are in multiplications M and
 * squarings S. */
#include "edwards.h"

#include "digits.h"

/* A point as an addition takes it: (y + x) / 2, (y - x) / 2 and d x y. The halves spare the
 * addition a doubling of z. */
struct addend {
    number sums[2], product;
};

/* The same, times z. */
struct scaled_addend {
    struct addend scaled;
    number z;
};

extern const number edwards_comb_start[2];
extern const struct addend edwards_comb[COMB_BLOCKS][COMB_ENTRIES];
extern const struct addend edwards_base_multiples[BASE_MULTIPLES];

#ifdef FORMULAS_IN_ASSEMBLY
#include "edwards_formulas.h"
#else
/* 3 M + 4 S */
static void point_double(struct point *p) {
    number x, y, z;
    field_multiply(x, p->e, p->f);
    field_multiply(y, p->g, p->h);
    field_multiply(z, p->f, p->g);
    field_add(p->e, x, y);
    field_square(p->e, p->e);
    field_square(x, x);
    field_square(y, y);
    field_square(z, z);
    field_add_subtract(p->h, p->g, x, y);
    field_subtract(p->e, p->h, p->e);
    field_add(z, z, z);
    field_add(p->f, z, p->g);
}
#endif

/* r = (Y + X, Y - X, T) and Z, from p's extended coordinates, in 4 M. */
static void point_extend(struct scaled_addend *r, const struct point *p) {
    limb *const x = r->z, *const y = r->scaled.product;
    field_multiply(x, p->e, p->f);
    field_multiply(y, p->g, p->h);
    field_add_subtract(r->scaled.sums[0], r->scaled.sums[1], y, x);
    field_multiply(r->scaled.product, p->e, p->h);
    field_multiply(r->z, p->f, p->g);
}

#ifndef FORMULAS_IN_ASSEMBLY
/* p += q or -q, in 7 M, and one more if q has a `z`. `negative` is public. */
static void point_add(struct point *p, const struct addend *q, const limb *z, bool negative) {
    struct scaled_addend own;
    struct addend *const t = &own.scaled;
    point_extend(&own, p);
    field_multiply(t->sums[0], t->sums[0], q->sums[negative]);
    field_multiply(t->sums[1], t->sums[1], q->sums[!negative]);
    field_multiply(t->product, t->product, q->product);
    if (z) field_multiply(own.z, own.z, z);
    field_add_subtract(p->h, p->e, t->sums[0], t->sums[1]);
    field_add_subtract(negative ? p->f : p->g, negative ? p->g : p->f, own.z, t->product);
}
#endif

static void point_set(struct point *p, const number x, const number y) {
    number_copy(p->e, x);
    number_copy(p->f, number_one);
    number_copy(p->g, number_one);
    number_copy(p->h, y);
}

static void point_add_secret_digit(struct point *p, const struct addend *table,
                                   struct digit digit) {
    struct addend q;
    number sum;
    number_look_up(sum, table->sums[0], sizeof *table, COMB_ENTRIES, digit.index);
    number_look_up(q.sums[1], table->sums[1], sizeof *table, COMB_ENTRIES, digit.index);
    number_look_up(q.product, table->product, sizeof *table, COMB_ENTRIES, digit.index);
    /* The negative of a point has the other sign of x. */
    number_copy(q.sums[0], sum);
    number_copy_if(q.sums[0], q.sums[1], mask_of(digit.negative));
    number_copy_if(q.sums[1], sum, mask_of(digit.negative));
    field_negate_if(q.product, digit.negative);
    point_add(p, &q, NULL, false);
}

void point_multiply_base(struct point *p, const number k) {
    ASSERT_BOUND(k[TOP] >> (LIMB_BITS - 1) == 0);
    number odd;
    number_add(odd, k, edwards_order.value, 0);
    number_copy_if(odd, k, mask_of(k[0] & 1));
    point_set(p, edwards_comb_start[0], edwards_comb_start[1]);
    for (int column = COMB_SPACING; column--;) {
        for (int block = 0; block < COMB_BLOCKS; block++) {
            point_add_secret_digit(p, edwards_comb[block], comb_digit(odd, block, column));
        }
        if (column) point_double(p);
    }
}

static void point_to_addend(struct scaled_addend *r, const struct point *p) {
    point_extend(r, p);
    field_multiply(r->scaled.product, r->scaled.product, edwards_d);
    field_add(r->scaled.product, r->scaled.product, r->scaled.product);
    field_add(r->z, r->z, r->z);
}

/* table[i] = (2 i + 1) p. The last entry holds 2 p until its own turn. */
static void point_odd_multiples(struct scaled_addend table[MULTIPLES], struct point *p) {
    struct scaled_addend *const twice = &table[MULTIPLES - 1];
    point_to_addend(table, p);
    point_double(p);
    point_to_addend(twice, p);
    for (int i = 1; i < MULTIPLES; i++) {
        const struct scaled_addend *step = i == 1 ? table : twice;
        point_add(p, &step->scaled, step->z, false);
        point_to_addend(&table[i], p);
    }
}

void point_multiply_both(struct point *p, const number u, const number v) {
    struct scaled_addend multiples[MULTIPLES];
    struct sliding_window base, other;
    point_odd_multiples(multiples, p);
    window_start(&base, u, BASE_WINDOW_WIDTH);
    window_start(&other, v, WINDOW_WIDTH);
    point_set(p, number_zero, number_one);
    int position = base.position > other.position ? base.position : other.position;
    for (; position >= 0; position--) {
        if (other.position == position) {
            const struct scaled_addend *q = &multiples[other.digit.index];
            point_add(p, &q->scaled, q->z, other.digit.negative);
            window_advance(&other);
        }
        if (base.position == position) {
            point_add(p, &edwards_base_multiples[base.digit.index], NULL, base.digit.negative);
            window_advance(&base);
        }
        if (position) point_double(p);
    }
}
