/* The functions of software/field.h with XMlDsa, which reduces each product at once. */
#ifndef MLDSA_FIELD_H
#define MLDSA_FIELD_H

#include "bounds.h"
#include "xmldsa.h"

typedef int32_t product_sum;

ALWAYS_INLINE int32_t canonical(int32_t x) { return mldsared(x); }
ALWAYS_INLINE int32_t reduce(int32_t x) { return mldsared(x); }
ALWAYS_INLINE int32_t reduce_sum(product_sum x) { return mldsared(x); }

/* The multiplier takes 24 bits of a factor. */
ALWAYS_INLINE int32_t as_factor(int32_t x) { return mldsared(x); }

ALWAYS_INLINE int32_t multiply(int32_t x, int32_t factor) {
    check_bounds(factor, -Q, Q);
    const int32_t result = mldsamul(x, factor);
    check_bounds(result, -Q, Q);
    return result;
}

ALWAYS_INLINE product_sum product_term(int32_t x, int32_t factor) { return multiply(x, factor); }

/* The inverse NTT ends with products, which are under 3q/4 in size. */
ALWAYS_INLINE int32_t small_value(int32_t x) {
    check_bounds(x, -Q / 4, Q / 4);
    return x;
}

ALWAYS_INLINE int32_t high_bits(int32_t w) {
    return HIGH_VALUES == 44 ? mldsahigh44(mldsared(w)) : mldsahigh16(mldsared(w));
}

#endif
