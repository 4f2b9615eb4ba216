/* Polynomials from seeds (FIPS 204, section 7.3). */
#ifndef MLDSA_SAMPLE_H
#define MLDSA_SAMPLE_H

#include "poly.h"
#include "sponge.h"

/* Makes the sponge ready to give the stream of a seed and a 16-bit number. */
void sample_start(struct sponge *sponge, size_t rate, const uint8_t *seed, size_t seed_size,
                  unsigned number);

/* For the entry of the matrix at `row` and `column` (algorithm 32). */
ALWAYS_INLINE void start_matrix_stream(struct sponge *sponge, const uint8_t rho[SEED_BYTES],
                                       unsigned row, unsigned column) {
    sample_start(sponge, SHAKE128_RATE, rho, SEED_BYTES, row << 8 | column);
}

/* Entry `index` of s1 followed by s2 (algorithms 31 and 33), encoded as the private key has it. */
void sample_secret(uint8_t bytes[ENCODED_BYTES(SECRET_BITS)], const uint8_t seed[DIGEST_BYTES],
                   unsigned index);

/* One entry of the mask y (algorithm 34), encoded as z is. */
void sample_mask(uint8_t bytes[ENCODED_BYTES(Z_BITS)], const uint8_t seed[DIGEST_BYTES],
                 unsigned index);

/* SampleInBall (algorithm 29). Its branches and addresses follow the commitment. */
void sample_challenge(poly *c, const uint8_t commitment[COMMITMENT_BYTES]);

#endif
