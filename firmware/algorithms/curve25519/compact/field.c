#include "field25519.h"
#include "products.h"

/* What a top limb and its carry have from bit 255 up. */
ALWAYS_INLINE limb excess_of(limb carry, limb top) { return carry << 1 | top >> (LIMB_BITS - 1); }

/* Takes `excess` times 2^255 from above:r, which leaves no more than 256 bits. */
ALWAYS_INLINE void drop_excess(number r, limb above, limb excess) {
    ASSERT_BOUND(excess_of(above, r[TOP]) - excess <= 1);
    (void)above;
    r[TOP] ^= excess << (LIMB_BITS - 1);
}

/* r = a + factor b, for a factor below 2^17. It overwrites a. */
static void field_fold(number r, number a, const number b, limb factor) {
    limb carry = 0, top = multiply_add(&carry, factor, b[TOP], a[TOP]);
    limb excess = excess_of(carry, top);
    drop_excess(a, number_multiply_add(a, b, factor, 19 * excess), excess);
    number_copy(r, a);
}

void field_multiply(number r, const number a, const number b) {
    limb product[2 * LIMBS];
    number_multiply(product, a, b);
    field_fold(r, product, product + LIMBS, 38);
}

void field_square(number r, const number a) { field_multiply(r, a, a); }

void field_add_a24_times(number r, const number a, const number b) {
    number sum;
    number_copy(sum, a);
    field_fold(r, sum, b, 121665);
}

void field_add(number r, const number a, const number b) {
    limb top = a[TOP] + b[TOP], excess = excess_of(top < a[TOP], top);
    drop_excess(r, number_add(r, a, b, 19 * excess), excess);
}

/* The excess is from -2 to 1. With one less, the result is at least 2^254, and the carry into the
 * lowest limb is a borrow. */
void field_subtract(number r, const number a, const number b) {
    limb excess = excess_of(-(limb)(a[TOP] < b[TOP]), a[TOP] - b[TOP]) - 1;
    drop_excess(r, -number_subtract(r, a, b, -19 * excess), excess);
}

void field_add_subtract(number r, number s, const number a, const number b) {
    field_add(r, a, b);
    field_subtract(s, a, b);
}

/* Fermat's theorem: p - 2 = 8 (p - 5) / 8 + 3. */
void field_divide(number r, number a, number b) {
    field_power_for_root(r, b);
    for (int i = 0; i < 3; i++) {
        field_square(r, r);
        field_multiply(a, a, b);
    }
    field_multiply(r, r, a);
    field_reduce(r);
}
