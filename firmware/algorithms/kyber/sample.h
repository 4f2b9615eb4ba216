/* Polynomials from seeds (FIPS 203, section 4.2.2). */
#ifndef KYBER_SAMPLE_H
#define KYBER_SAMPLE_H

#include "poly.h"
#include "symmetric.h"

enum { SAMPLE_SPILL_WORDS = 4 };

/* These two see only the matrix's seed, which is public, and their timing depends on it. An entry
 * is below q, and may overwrite SAMPLE_SPILL_WORDS after `p`. */
void sample_matrix_prepare(struct seed *rho, const uint8_t bytes[SEED_BYTES]);
void sample_matrix_entry(poly *p, const struct seed *rho, unsigned indices);

void sample_noise(poly *p, unsigned eta, const struct seed *seed, unsigned nonce);

#endif
