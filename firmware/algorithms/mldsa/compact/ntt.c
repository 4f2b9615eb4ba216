/* The NTT and its inverse, a layer at a time. Each layer of the NTT adds less than q to the size.
 */
#include "poly.h"

extern const int32_t poly_zetas[N];

void poly_ntt_layers(poly *to, const poly *from) {
    if (to != from) *to = *from;
    const int32_t *next_zeta = poly_zetas + 1;
    for (size_t distance = N / 2; distance != 0; distance /= 2) {
        int32_t *a = to->at;
        do {
            const int32_t zeta = *next_zeta++;
            int32_t *b = a + distance, *const end = b;
            do {
                const int32_t product = multiply(*b, zeta);
                *b++ = *a - product;
                *a++ += product;
            } while (a != end);
            a = b;
        } while (a != to->at + N);
    }
}

void poly_inverse_ntt_layers(poly *p) {
    const int32_t *next_zeta = poly_zetas + N;
    for (size_t distance = 1; distance != N; distance *= 2) {
        int32_t *a = p->at;
        do {
            const int32_t zeta = *--next_zeta;
            int32_t *b = a + distance, *const end = b;
            do {
                const int32_t difference = *b - *a;
                *a++ += *b;
                *b++ = multiply(difference, zeta);
            } while (a != end);
            a = b;
        } while (a != p->at + N);
    }
    /* 2^64 / 256: this reduction and the product's each take 2^32. */
    const int32_t scale = ((uint64_t)1 << 56) % Q;
    for (int32_t *a = p->at; a != p->at + N; a++) *a = multiply(*a, scale);
}
