/* What Kyber's and ML-KEM's forms of the Fujisaki-Okamoto transform have in common. */
#ifndef KYBER_TRANSFORM_H
#define KYBER_TRANSFORM_H

#include "kem.h"
#include "pke.h"
#include "symmetric.h"

/* What G takes or gives: a message and H(ek), a key and the coins, or rho and sigma. */
typedef union {
    _Alignas(uint64_t) uint8_t both[2 * SEED_BYTES];
    struct {
        uint8_t first[SEED_BYTES], second[SEED_BYTES];
    };
} seed_pair;

ALWAYS_INLINE void generate_keys(uint8_t *ek, uint8_t *dk, const seed_pair *seeds,
                                 const uint8_t *z) {
    pke_keygen(ek, dk, seeds->both);
    memcpy(dk + DK_EK_AT, ek, EK_BYTES);
    symmetric_h(dk + DK_HASH_AT, ek, EK_BYTES);
    memcpy(dk + DK_Z_AT, z, SEED_BYTES);
}

/* The key and the coins, G(message, H(ek)). */
ALWAYS_INLINE void derive_for_key(seed_pair *derived, const uint8_t *message, const uint8_t *ek) {
    memcpy(derived->first, message, SEED_BYTES);
    symmetric_h(derived->second, ek, EK_BYTES);
    symmetric_g(derived->both, derived->both, sizeof *derived);
}

/* Decrypts, derives the key and the coins, and encrypts again. Returns 0 if that gives the same
 * ciphertext. To spare the stack, `message` is the buffer that the shared secret will overwrite. */
ALWAYS_INLINE uint32_t open_ciphertext(seed_pair *derived, uint8_t message[SEED_BYTES],
                                       const uint8_t *dk, const uint8_t *ciphertext) {
    pke_decrypt(message, dk, ciphertext);
    memcpy(derived->first, message, SEED_BYTES);
    memcpy(derived->second, dk + DK_HASH_AT, SEED_BYTES);
    symmetric_g(derived->both, derived->both, sizeof *derived);
    return pke_encrypt(NULL, ciphertext, dk + DK_EK_AT, message, derived->second);
}

/* Implicit rejection: `out` is `accepted` if `difference` is 0, and else `rejected`. */
ALWAYS_INLINE void select_key(uint8_t *out, const uint8_t *accepted, const uint8_t *rejected,
                              uint32_t difference) {
    uint32_t mask = -(uint32_t)(difference != 0);
    __asm__("" : "+r"(mask)); /* or the compiler may see that it has two values, and branch */
    for (size_t i = 0; i < SEED_BYTES / 4; i++) {
        const uint32_t word = ((const buffer_word *)accepted)[i];
        ((buffer_word *)out)[i] = word ^ (mask & (word ^ ((const buffer_word *)rejected)[i]));
    }
}

#endif
