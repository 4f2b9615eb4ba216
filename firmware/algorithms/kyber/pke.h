/* The encryption scheme K-PKE (FIPS 203, section 5), which is also round 3's Kyber.CPAPKE. */
#ifndef KYBER_PKE_H
#define KYBER_PKE_H

#include "bytes.h"
#include "parameters.h"

/* `seeds` is rho and sigma, from G. Writes the first VECTOR_BYTES of dk. */
void pke_keygen(uint8_t *ek, uint8_t *dk, const uint8_t seeds[2 * SEED_BYTES]);

/* Writes the ciphertext to `out`. If that is NULL, it compares the ciphertext with `expected`
 * piece by piece instead, and returns 0 if they are equal. */
uint32_t pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *ek,
                     const uint8_t message[SEED_BYTES], const uint8_t coins[SEED_BYTES]);

void pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *dk, const uint8_t *ciphertext);

/* 0 if the buffers are equal, in constant time. `size` is a multiple of 8, and not 0. */
uint32_t pke_difference(const uint8_t *a, const uint8_t *b, size_t size);

#endif
