/* What a variant of the arithmetic implements. Nothing here branches on a coefficient, divides one
 * or makes an address of one. Byte buffers are word-aligned.
 *
 * The software reduces lazily, and the bounds below are its own. With XKyber, every coefficient is
 * below q. POLY_BOUND(multiple) is what holds in the variant at hand. */
#ifndef KYBER_POLY_H
#define KYBER_POLY_H

#include "bytes.h"
#include "lanes.h"
#include "parameters.h"

enum { POLY_WORDS = KYBER_N / 2 };

typedef union {
    uint16_t coefficients[KYBER_N];
    uint32_t words[POLY_WORDS];
} poly;

/* How many products poly_multiply is given at once: a whole row, or for less stack only one. */
enum { POLY_TERMS = KYBER_WHOLE_ROWS ? KYBER_K : 1 };

/* FIPS 203, algorithm 9. From below 2q to below 16q, or 9q where POLY_TERMS is 1. */
void poly_ntt(poly *p);

/* Algorithm 10. From below 2q, or 8q where POLY_TERMS is 1, to below 4q. */
void poly_inverse_ntt(poly *p);

/* Algorithm 11, summed over 1 to POLY_TERMS pairs. From a below 4096 and b below 16q to below 2q.
 * `sum` may be `a`. */
void poly_multiply(poly *sum, const poly *a, const poly *b, size_t terms);

/* The bounds add up, and must stay within 19q, the last multiple under 2^16. */
void poly_add(poly *sum, const poly *term);

/* From both below 4q to below 8q. */
void poly_subtract(poly *difference, const poly *term);

/* Algorithm 8, from 64 eta bytes to below 2q. */
void sample_cbd2(poly *p, const uint8_t *bytes);
void sample_cbd3(poly *p, const uint8_t *bytes);

/* ByteEncode_12 from any bound, and ByteDecode_12 to below 4096 (algorithms 5 and 6). */
void poly_encode(uint8_t *bytes, const poly *p);
void poly_decode(poly *p, const uint8_t *bytes);

/* The same with d bits, after Compress_d from below 8q or before Decompress_d to below q
 * (equations 4.7 and 4.8). */
#define FOR_EACH_WIDTH(X) X(1) X(4) X(5) X(10) X(11)
#define DECLARE_WIDTH(d)                                                                           \
    void poly_compress_##d(uint8_t *bytes, const poly *p);                                         \
    void poly_decompress_##d(poly *p, const uint8_t *bytes);
FOR_EACH_WIDTH(DECLARE_WIDTH)

#endif
