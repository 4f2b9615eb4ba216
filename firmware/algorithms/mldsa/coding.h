/* Polynomials to and from their encodings (FIPS 204, sections 7.1 and 7.2), each in one pass with
 * the rounding that goes with it. The bytes may have any alignment. */
#ifndef MLDSA_CODING_H
#define MLDSA_CODING_H

#include "poly.h"

void poly_decode_secret(poly *s, const uint8_t *bytes);

/* s1[i] * PAIR_UNIT + s2[i], or s2[i] alone where s1 has no such entry. */
void poly_decode_pair(poly *pair, const struct secret_key *key, size_t i);

/* Whether a coefficient of s1 or s2 is more than eta in size, as the encoding allows. */
bool poly_secrets_are_malformed(const struct secret_key *key);

/* Power2Round of a result of poly_inverse_ntt, which is used up, plus the encoded `s2`. */
void poly_encode_t(uint8_t *t1, uint8_t *t0, poly *t, const uint8_t *s2);
void poly_decode_t0(poly *t0, const uint8_t *bytes);
/* Gives -t1 * 2^d. */
void poly_decode_minus_t1(poly *t1, const uint8_t *bytes);

/* These serve the mask y too. Only a z that the signer rejects can be out of the range. */
void poly_encode_z(uint8_t *bytes, poly *z);
void poly_decode_z(poly *z, const uint8_t *bytes);
void poly_add_z(poly *sum, const uint8_t *bytes);

/* w1Encode of the high part of a result of poly_inverse_ntt. The second leaves both parts in w, as
 * `join` makes them. */
void poly_encode_high(uint8_t *bytes, poly *w);
void poly_decompose(uint8_t *bytes, poly *w);

#endif
