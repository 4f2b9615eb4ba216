/* ML-KEM (FIPS 203, algorithms 16 to 18), with the checks of sections 7.2 and 7.3. Both checks
 * are of public data. */
#include <stdbool.h>

#include "transform.h"

void kem_keygen(uint8_t *ek, uint8_t *dk, const uint8_t *d, const uint8_t *z) {
    seed_pair seeds;
    memcpy(seeds.first, d, SEED_BYTES);
    seeds.second[0] = KYBER_K;
    symmetric_g(seeds.both, seeds.both, SEED_BYTES + 1);
    generate_keys(ek, dk, &seeds, z);
}

/* Adds 4096 - q to the two 12-bit values at the bottom of `pair`. Gives the carry into each bit. */
ALWAYS_INLINE uint32_t carries(uint32_t pair) {
    const uint32_t excess = (4096 - KYBER_Q) * 0x1001;
    return (pair + excess) ^ pair ^ excess;
}

/* A value of q or more carries out of its 12 bits. */
static bool kem_key_is_reduced(const uint8_t *ek) {
    const buffer_word *group = (const buffer_word *)ek;
    uint32_t seen = 0;
    do {
        const uint32_t w0 = group[0], w1 = group[1], w2 = group[2];
        seen |= carries(w0) | carries(w0 >> 24 | w1 << 8);
        seen |= carries(w1 >> 16 | w2 << 16) | carries(w2 >> 8);
        group += GROUP_WORDS;
    } while (group != (const buffer_word *)(ek + VECTOR_BYTES));
    return (seen & (1 << 12 | 1 << 24)) == 0;
}

int kem_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *ek, const uint8_t *m) {
    if (!kem_key_is_reduced(ek)) {
        memset(ciphertext, 0, CIPHERTEXT_BYTES);
        memset(shared_secret, 0, SEED_BYTES);
        return -1;
    }
    seed_pair derived;
    derive_for_key(&derived, m, ek);
    pke_encrypt(ciphertext, NULL, ek, m, derived.second);
    memcpy(shared_secret, derived.first, SEED_BYTES);
    return 0;
}

int kem_decaps(uint8_t *shared_secret, const uint8_t *dk, const uint8_t *ciphertext) {
    seed_pair derived;
    symmetric_h(derived.first, dk + DK_EK_AT, EK_BYTES);
    if (pke_difference(derived.first, dk + DK_HASH_AT, SEED_BYTES) != 0) {
        memset(shared_secret, 0, SEED_BYTES);
        return -1;
    }
    const uint32_t difference = open_ciphertext(&derived, shared_secret, dk, ciphertext);
    symmetric_j(derived.second, dk + DK_Z_AT, ciphertext);
    select_key(shared_secret, derived.first, derived.second, difference);
    return 0;
}
