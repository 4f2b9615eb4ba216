/* Division by the steps of division_steps.h, on whole limbs in XBignum's accumulator. Each batch
 * also negates f, g, d and e, which changes neither the steps nor the ratios. */
#include "divide.h"
#include "division_steps.h"
#include "modular.h"
#include "xbignum.h"

/* In two's complement, with a limb for the sign. */
typedef limb signed_number[LIMBS + 1];

struct pair {
    signed_number x, y;
};

ALWAYS_INLINE limb negative_mask(const signed_number x) { return (int32_t)x[LIMBS] >> 31; }

/* r = -(row.f x + row.g y) / 2^30. With a modulus, it adds less than m, to make the division exact.
 *
 * The unit's factors are unsigned. An entry of a row is above -2^30, so u = 2^31 - 2 row.f fits a
 * limb, as does v, and r = (2 u x + 2 v y) / 2^32 - x - y. */
ALWAYS_INLINE void combine(signed_number r, const struct pair *p, struct row row, const limb *m,
                           limb inverse) {
    ASSERT_BOUND(row.f > -(1 << BITS) && row.g > -(1 << BITS));
    const limb u = ((limb)1 << 31) - 2 * (limb)row.f, v = ((limb)1 << 31) - 2 * (limb)row.g;
    limb x = p->x[0], y = p->y[0];
    const limb multiple = m ? 4 * (row.f * x + row.g * y) * inverse : 0;
    bn_mac2_start(u, x);
    bn_mac2(v, y);
    if (m) bn_mac(multiple, m[0]);
    _Pragma("GCC unroll 9") for (int i = 1; i <= LIMBS + 1; i++) {
        limb below = bn_sub_next(0, x);
        ASSERT_BOUND(i > 1 || below == 0);
        if (i > 1) r[i - 2] = below;
        bn_sub(0, y);
        x = i <= LIMBS ? p->x[i] : (limb)((int32_t)x >> 31);
        y = i <= LIMBS ? p->y[i] : (limb)((int32_t)y >> 31);
        bn_mac2(u, x);
        bn_mac2(v, y);
        if (m && i < LIMBS) bn_mac(multiple, m[i]);
    }
    r[LIMBS] = bn_next();
}

/* x += factor m, or with a mask of all ones x -= factor m. */
static void add_multiple(signed_number x, const number m, limb factor, limb mask) {
    bn_add_start(factor & mask, 0);
    for (int i = 0; i <= LIMBS; i++) {
        bn_mac(factor, i < LIMBS ? m[i] ^ mask : mask);
        bn_add(x[i], 0);
        x[i] = bn_next();
    }
}

static void pair_set(struct pair *p, const number x, const number y) {
    number_copy(p->x, x);
    number_copy(p->y, y);
    p->x[LIMBS] = p->y[LIMBS] = 0;
}

void modular_divide(number r, const number a, const number b, const number m) {
    ASSERT_BOUND(number_is_less(a, m) && number_is_less(b, m));
    /* A batch reads one of each and writes the other. */
    struct pair fg[2], de[2];
    pair_set(fg, m, b);
    pair_set(de, number_zero, a);
    const limb inverse = odd_inverse(m[0]);
    int32_t eta = -1;
    for (int batch = 0; batch < BATCHES; batch++) {
        const int from = batch & 1, to = !from;
        struct row rows[2];
        eta = division_steps(rows, eta, fg[from].x[0], fg[from].y[0]);
        for (int i = 0; i < 2; i++) {
            combine(i ? fg[to].y : fg[to].x, &fg[from], rows[i], NULL, 0);
            combine(i ? de[to].y : de[to].x, &de[from], rows[i], m, inverse);
        }
    }
    const struct pair *const last = &fg[BATCHES & 1];
    ASSERT_BOUND(number_is_zero(last->y));

    limb *const d = de[BATCHES & 1].x, negate = mask_of(negative_mask(last->x) & 1);
    bn_add_start(0, 0);
    for (int i = 0; i <= LIMBS; i++) {
        bn_sub(d[i] & ~negate, d[i] & negate);
        d[i] = bn_next();
    }
    /* |d| is below 21 m. Each step halves the range, down to [-m, m). */
    for (limb factor = 16; factor; factor /= 2) add_multiple(d, m, factor, ~negative_mask(d));
    add_multiple(d, m, negative_mask(d) & 1, 0);
    number_copy(r, d);
    ASSERT_BOUND(d[LIMBS] == 0 && number_is_less(r, m));
}

void modular_invert(number r, const number a, const struct modulus *m) {
    modular_divide(r, m->r_squared, a, m->value);
}
