/* The ring's arithmetic in rolled loops. The two lanes of a word go through the NTT together. */
#include "poly.h"
#include "zetas.h"

#define AS_TWIDDLE(z) TWIDDLE(z),
static const twiddle poly_zetas[POLY_WORDS] = {ZETAS(AS_TWIDDLE)};

enum { INVERSE_OF_128 = KYBER_Q - (KYBER_Q - 1) / 128 };

/* Each of the seven layers adds q to the bound. */
void poly_ntt(poly *p) {
    const twiddle *zeta = poly_zetas;
    size_t distance = POLY_WORDS / 2;
    do {
        uint32_t *x = p->words, *y;
        do {
            const uint32_t z = *++zeta;
            uint32_t *const end = y = x + distance;
            do {
                const uint32_t kept = *x, product = lanes_times(*y, z);
                *x++ = lanes_add(kept, product);
                *y++ = lanes_subtract(kept, product, 1);
            } while (x != end);
            x = y;
        } while (x != p->words + POLY_WORDS);
    } while (distance /= 2);
}

/* Every layer takes coefficients below 8q, and leaves them below 4q. */
void poly_inverse_ntt(poly *p) {
    const twiddle *zeta = poly_zetas + POLY_WORDS;
    size_t distance = 1;
    uint32_t *x, *y;
    do {
        x = p->words;
        do {
            const uint32_t z = *--zeta;
            uint32_t *const end = y = x + distance;
            do {
                const uint32_t first = *x, second = *y;
                *x++ = lanes_trim(lanes_add(first, second));
                *y++ = lanes_times(lanes_subtract(second, first, 8), z);
            } while (x != end);
            x = y;
        } while (x != p->words + POLY_WORDS);
    } while ((distance *= 2) != POLY_WORDS);
    do {
        x--;
        *x = lanes_times(*x, TWIDDLE(INVERSE_OF_128));
    } while (x != p->words);
}

/* The gammas of algorithm 11 are the last 64 zetas, each followed by its negative. */
void poly_multiply(poly *sum, const poly *a, const poly *b, size_t terms) {
    _Static_assert(POLY_TERMS == 1, "This takes one product at a time");
    (void)terms;
    const uint32_t *x = a->words, *y = b->words;
    uint32_t *out = sum->words;
    const twiddle *zeta = poly_zetas + POLY_WORDS / 2;
    do {
        const uint32_t gamma = *zeta++;
        out[0] = lanes_multiply(x[0], y[0], gamma);
        out[1] = lanes_multiply(x[1], y[1], twiddle_negate(gamma));
        out += 2, x += 2, y += 2;
    } while (out != sum->words + POLY_WORDS);
}

void poly_add(poly *sum, const poly *term) {
    uint32_t *x = sum->words;
    const uint32_t *y = term->words;
    do {
        *x = lanes_add(*x, *y++);
    } while (++x != sum->words + POLY_WORDS);
}

void poly_subtract(poly *difference, const poly *term) {
    uint32_t *x = difference->words;
    const uint32_t *y = term->words;
    do {
        *x = lanes_subtract(*x, *y++, 4);
    } while (++x != difference->words + POLY_WORDS);
}
