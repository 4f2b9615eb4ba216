/* What ML-DSA does to single coefficients (FIPS 204, section 7.4), with no branch or division. */
#ifndef MLDSA_ROUNDING_H
#define MLDSA_ROUNDING_H

#include "poly.h"

/* Whether x is `bound` or more in size. */
ALWAYS_INLINE bool reaches(int32_t x, int32_t bound) {
    return (uint32_t)(x + bound - 1) > opaque_constant(2 * bound - 2);
}

struct parts {
    int32_t high, low;
};

/* Algorithm 36, of a result of poly_inverse_ntt. */
ALWAYS_INLINE struct parts decompose(int32_t w) {
    const int32_t high = high_bits(w);
    const int32_t low = canonical(w + GAMMA2) - GAMMA2 - high * opaque_constant(2 * GAMMA2);
    check_bounds(high, -1, HIGH_VALUES);
    check_bounds(low, -GAMMA2 - 1, GAMMA2 + 1);
    return (struct parts){high, low};
}

/* A signer keeps both parts of w in one number of 24 bits, low * LOW_UNIT - high. Adding to the low
 * part leaves the high one as it is, and each test below is a single comparison. */
enum { LOW_UNIT = 1 << W1_BITS };

ALWAYS_INLINE int32_t join(struct parts parts) { return parts.low * LOW_UNIT - parts.high; }

/* Whether the low part is gamma2 - beta or more in size. */
ALWAYS_INLINE bool low_part_is_unsafe(int32_t joined) {
    enum { BOUND = (GAMMA2 - BETA) * LOW_UNIT };
    return (uint32_t)(joined + BOUND - 1) > opaque_constant(2 * BOUND - LOW_UNIT - 1);
}

/* Whether the low part has left its interval, so that decomposing anew gives another high part
 * (algorithm 39). The interval has -gamma2 only where the high part is 0. */
ALWAYS_INLINE bool needs_hint(int32_t joined) { return reaches(joined, GAMMA2 * LOW_UNIT + 1); }

/* c s1 and c s2 are at most beta in size, so one product, c (s1 * PAIR_UNIT + s2), holds both. */
enum { PAIR_BITS = 11, PAIR_UNIT = 1 << PAIR_BITS };

struct pair {
    int32_t cs1, cs2;
};

ALWAYS_INLINE struct pair split_pair(int32_t product) {
    const int32_t both = small_value(product);
    const struct pair pair = {(both + PAIR_UNIT / 2) >> PAIR_BITS,
                              (int32_t)((uint32_t)both << (32 - PAIR_BITS)) >> (32 - PAIR_BITS)};
    check_bounds(pair.cs1, -BETA - 1, BETA + 1);
    check_bounds(pair.cs2, -BETA - 1, BETA + 1);
    return pair;
}

#endif
