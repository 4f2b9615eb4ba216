/* Products of limbs and of numbers, in plain C. */
#ifndef PRODUCTS_H
#define PRODUCTS_H

#include "number.h"

/* The low limb of x y + addend + *carry. The high limb becomes *carry. */
ALWAYS_INLINE limb multiply_add(limb *carry, limb x, limb y, limb addend) {
#ifdef __riscv_mul
    limb high = (double_limb)x * y >> LIMB_BITS, partial = x * y + addend, low = partial + *carry;
#else
    /* Each product is a call. */
    const double_limb product = (double_limb)x * y;
    limb high = product >> LIMB_BITS, partial = (limb)product + addend, low = partial + *carry;
#endif
    *carry = high + (partial < addend) + (low < partial);
    return low;
}

/* r += factor a + carry, modulo 2^256. Returns the limb above. */
static inline limb number_multiply_add(number r, const number a, limb factor, limb carry) {
    for (unsigned i = 0; i < LIMBS; i++) r[i] = multiply_add(&carry, factor, a[i], r[i]);
    return carry;
}

static inline void number_multiply(limb product[2 * LIMBS], const number a, const number b) {
    number_copy(product, number_zero);
    for (unsigned i = 0; i < LIMBS; i++) {
        product[LIMBS + i] = number_multiply_add(product + i, a, b[i], 0);
    }
}

#endif
