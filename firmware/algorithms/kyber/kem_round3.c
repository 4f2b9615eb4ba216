/* Kyber.CCAKEM of the round-3 specification. It checks no keys. */
#include "transform.h"

void kem_keygen(uint8_t *ek, uint8_t *dk, const uint8_t *d, const uint8_t *z) {
    seed_pair seeds;
    symmetric_g(seeds.both, d, SEED_BYTES);
    generate_keys(ek, dk, &seeds, z);
}

int kem_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *ek, const uint8_t *m) {
    uint8_t *const message = shared_secret; /* until the KDF overwrites it */
    seed_pair derived;
    symmetric_h(message, m, SEED_BYTES);
    derive_for_key(&derived, message, ek);
    pke_encrypt(ciphertext, NULL, ek, message, derived.second);
    symmetric_h(derived.second, ciphertext, CIPHERTEXT_BYTES);
    symmetric_kdf(shared_secret, derived.both);
    return 0;
}

int kem_decaps(uint8_t *shared_secret, const uint8_t *dk, const uint8_t *ciphertext) {
    seed_pair derived;
    const uint32_t difference = open_ciphertext(&derived, shared_secret, dk, ciphertext);
    select_key(derived.first, derived.first, dk + DK_Z_AT, difference);
    symmetric_h(derived.second, ciphertext, CIPHERTEXT_BYTES);
    symmetric_kdf(shared_secret, derived.both);
    return 0;
}
