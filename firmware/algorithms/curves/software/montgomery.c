#include "modular.h"
#include "products.h"

#ifndef __riscv_mul
/* multiply_add by a limb of a modulus, which is public. Each of the prime of P-256 is 0, 1 or all
 * ones, and so spares a core without a multiplier half of its products. */
static limb multiply_add_public(limb *carry, limb x, limb y, limb addend) {
    if (y + 1 > 2) return multiply_add(carry, x, y, addend);
    double_limb sum = (double_limb)addend + *carry;
    if (y == 1) sum += x;
    if (y > 1) sum += ((double_limb)x << LIMB_BITS) - x;
    *carry = sum >> LIMB_BITS;
    return (limb)sum;
}
#endif

/* Each pass adds a limb of `a` times b, and the multiple of m that clears the lowest limb, and
 * drops that limb. The sum stays below 2 m. */
void modular_multiply(number r, const number a, const number b, const struct modulus *m) {
    ASSERT_BOUND(number_is_less(b, m->value));
    /* The dropped limb lands below the sum. */
    limb dropped_and_sum[1 + LIMBS], *const sum = dropped_and_sum + 1, overflow = 0;
    number_copy(sum, number_zero);
    for (const limb *next = a; next != a + LIMBS; next++) {
#ifdef __riscv_mul
        limb x = *next, q = (sum[0] + x * b[0]) * m->negated_inverse, carry = 0, m_carry = 0;
        UNROLLED for (unsigned i = 0; i < LIMBS; i++) {
            limb low = multiply_add(&carry, x, b[i], sum[i]);
            dropped_and_sum[i] = multiply_add(&m_carry, q, m->value[i], low);
        }
#else
        limb x = *next, q = 0, carry = 0, m_carry = 0;
        for (unsigned i = 0; i < LIMBS; i++) {
            limb low = multiply_add(&carry, x, b[i], sum[i]);
            if (i == 0) q = m->negated_inverse == 1 ? low : low * m->negated_inverse;
            dropped_and_sum[i] = multiply_add_public(&m_carry, q, m->value[i], low);
        }
#endif
        limb partial = carry + overflow;
        sum[TOP] = partial + m_carry;
        overflow = (partial < carry) + (sum[TOP] < partial);
    }
    limb borrow = number_subtract(r, sum, m->value, 0);
    ASSERT_BOUND(overflow <= borrow);
    number_copy_if(r, sum, mask_of(borrow - overflow));
    ASSERT_BOUND(number_is_less(r, m->value));
}
