/* Arithmetic on one signed coefficient modulo q, for C on the base ISA. */
#ifndef MLDSA_FIELD_H
#define MLDSA_FIELD_H

#include "bounds.h"

/* A sum of up to L + 1 products, each of a result of poly_ntt and a factor. */
typedef int64_t product_sum;

/* A result of poly_ntt as a factor. Whatever is less than q in size is one already. */
ALWAYS_INLINE int32_t as_factor(int32_t x) { return x; }

ALWAYS_INLINE product_sum product_term(int32_t x, int32_t factor) { return (int64_t)x * factor; }

/* x / 2^32 mod q, in Montgomery's way: from |x| < 2^31 q to less than q in size. */
ALWAYS_INLINE int32_t reduce_sum(product_sum x) {
    const uint32_t q_inverse = 58728449; /* modulo 2^32 */
    check_bounds(x, -((int64_t)Q << 31), (int64_t)Q << 31);
    const int32_t multiple = (int32_t)((uint32_t)x * opaque_constant(q_inverse));
    const int32_t result = (int32_t)(x >> 32) - (int32_t)((int64_t)multiple * Q >> 32);
    check_bounds(result, -Q, Q);
    return result;
}

/* x * factor / 2^32 mod q, less than q in size. */
ALWAYS_INLINE int32_t multiply(int32_t x, int32_t factor) {
    return reduce_sum(product_term(x, factor));
}

/* From less than 2^30 in size to less than q. */
ALWAYS_INLINE int32_t reduce(int32_t x) { return x - ((x + (1 << 22)) >> 23) * Q; }

/* From between -q and 2q to [0, q). */
ALWAYS_INLINE int32_t canonical(int32_t x) {
    check_bounds(x, -Q, 2 * Q);
    x -= Q;
    x += x >> 31 & Q;
    return x + (x >> 31 & Q);
}

/* The value, known to be under q/4 in size, for which a result of poly_inverse_ntt stands. */
ALWAYS_INLINE int32_t small_value(int32_t x) {
    x -= (Q / 2 - x) >> 31 & Q;
    check_bounds(x, -Q / 4, Q / 4);
    return x;
}

/* Algorithm 37, of a result of poly_inverse_ntt. With u = w + gamma2 mod q, the high part is
 * ceil(u / (2 gamma2)) - 1, or 0 if u is. A reciprocal that is a little too small gives both. */
ALWAYS_INLINE int32_t high_bits(int32_t w) {
    const uint32_t reciprocal = ((uint64_t)1 << 48) / (2 * GAMMA2);
    const uint32_t u = canonical(w + GAMMA2);
    return (uint32_t)((uint64_t)u * reciprocal >> 32) >> 16;
}

#endif
