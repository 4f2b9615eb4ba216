/* Polynomials modulo X^256 + 1 and q, with signed coefficients that are reduced lazily.
 *
 * Each function states the bounds that it needs and gives. */
#ifndef MLDSA_POLY_H
#define MLDSA_POLY_H

#include <stdbool.h>

#include "field.h"

typedef struct {
    int32_t at[N];
} poly;

ALWAYS_INLINE void check_poly_bounds(const poly *p, int32_t low, int32_t high) {
#ifdef MLDSA_CHECK_BOUNDS
    for (size_t n = 0; n < N; n++) check_bounds(p->at[n], low, high);
#else
    (void)p, (void)low, (void)high;
#endif
}

enum { NTT_BOUND = 10 * Q, INVERSE_LOW = -3 * (Q / 4), INVERSE_HIGH = 5 * (Q / 4) + 2 };

void poly_ntt_layers(poly *to, const poly *from);
void poly_inverse_ntt_layers(poly *p);

/* Algorithm 41, from less than q in size to less than NTT_BOUND. `to` may be `from`. */
ALWAYS_INLINE void poly_ntt(poly *to, const poly *from) {
    check_poly_bounds(from, -Q, Q);
    poly_ntt_layers(to, from);
    check_poly_bounds(to, -NTT_BOUND, NTT_BOUND);
}

/* Algorithm 42, times the 2^32 that a product has lost in its reduction. From less than q in size,
 * so that a sum of all 256 fits a word, to between INVERSE_LOW and INVERSE_HIGH. */
ALWAYS_INLINE void poly_inverse_ntt(poly *p) {
    check_poly_bounds(p, -Q, Q);
    poly_inverse_ntt_layers(p);
    check_poly_bounds(p, INVERSE_LOW, INVERSE_HIGH);
}

/* The product of two results of poly_ntt, as poly_inverse_ntt takes it. `to` may be either. */
void poly_multiply(poly *to, const poly *a, const poly *b);

/* Whether any coefficient is `bound` or more in size. */
bool poly_reaches(const poly *p, int32_t bound);

#endif
