/* What an algorithm of kind `kem` implements. Buffers are word-aligned. */
#ifndef KEM_H
#define KEM_H

#include <stdint.h>

/* Randomness comes in as d, z and m. */
void kem_keygen(uint8_t *ek, uint8_t *dk, const uint8_t *d, const uint8_t *z);

/* Both return 0, or for a key that fails the standard's check -1, with all outputs zero. */
int kem_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *ek, const uint8_t *m);
int kem_decaps(uint8_t *shared_secret, const uint8_t *dk, const uint8_t *ciphertext);

#endif
