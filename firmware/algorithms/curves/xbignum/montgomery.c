#include "modular.h"
#include "xbignum.h"

/* The accumulator's low word times `factor`. The accumulator is put back as it was. */
ALWAYS_INLINE limb low_word_times(limb factor) {
    limb low = bn_next(), middle = bn_next();
    limb top = bn_mac_start(low, factor), product = bn_next();
    bn_top(top);
    bn_mac2(middle, (limb)1 << 31);
    bn_add(low, 0);
    return product;
}

/* a b + q m by columns. Each low column gives the limb of q that clears it, and each high column a
 * limb of the sum, which replaces a limb of q that is used up. The sum stays below 2 m. */
void modular_multiply(number r, const number a, const number b, const struct modulus *m) {
    ASSERT_BOUND(number_is_less(b, m->value));
    number q;
    limb *const sum = q;
    bn_add_start(0, 0);
    UNROLLED for (unsigned column = 0; column < LIMBS; column++) {
        UNROLLED for (unsigned i = 0; i < column; i++) {
            bn_mac(a[i], b[column - i]);
            bn_mac(q[i], m->value[column - i]);
        }
        bn_mac(a[column], b[0]);
        q[column] = low_word_times(m->negated_inverse);
        bn_mac(q[column], m->value[0]);
        bn_next();
    }
    UNROLLED for (unsigned column = 0; column < LIMBS; column++) {
        UNROLLED for (unsigned i = column + 1; i < LIMBS; i++) {
            bn_mac(a[i], b[LIMBS + column - i]);
            bn_mac(q[i], m->value[LIMBS + column - i]);
        }
        sum[column] = bn_next();
    }
    limb overflow = bn_next(), borrow = number_subtract(r, sum, m->value, 0);
    ASSERT_BOUND(overflow <= borrow);
    number_copy_if(r, sum, mask_of(borrow - overflow));
    ASSERT_BOUND(number_is_less(r, m->value));
}
