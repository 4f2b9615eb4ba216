/* The AEAD of RFC 8439 section 2.8. */
#include "aead.h"
#include "chacha.h"
#include "poly1305.h"

enum { TAG_WORDS = 4 };

/* Section 2.6: block 0 gives the one-time key, r and then s. The message starts at block 1. */
ALWAYS_INLINE void start(const struct aead_parameters *parameters, struct chacha *chacha,
                         uint32_t one_time_key[CHACHA_WORDS]) {
    chacha_start(chacha, parameters->key, parameters->nonce, 0);
    chacha_block(chacha, one_time_key);
}

ALWAYS_INLINE void authenticate(const struct aead_parameters *parameters,
                                const uint32_t *one_time_key, const uint8_t *ciphertext,
                                size_t size, uint32_t tag[TAG_WORDS]) {
    struct poly1305 poly;
    const uint64_t lengths[2] = {parameters->ad_size, size};
    poly1305_start(&poly, one_time_key);
    poly1305_absorb(&poly, parameters->ad, parameters->ad_size);
    poly1305_absorb(&poly, ciphertext, size);
    poly1305_blocks(&poly, (const uint8_t *)lengths, (const uint8_t *)(lengths + 2));
    poly1305_finish(&poly, tag, one_time_key + 4);
}

void aead_encrypt(const struct aead_parameters *parameters, uint8_t *ciphertext,
                  const uint8_t *plaintext, size_t size, uint8_t *tag) {
    struct chacha chacha;
    uint32_t one_time_key[CHACHA_WORDS], words[TAG_WORDS];
    start(parameters, &chacha, one_time_key);
    chacha_xor(&chacha, ciphertext, plaintext, size);
    authenticate(parameters, one_time_key, ciphertext, size, words);
    memcpy(tag, words, sizeof words);
}

int aead_decrypt(const struct aead_parameters *parameters, uint8_t *plaintext,
                 const uint8_t *ciphertext, size_t size, const uint8_t *tag) {
    struct chacha chacha;
    uint32_t one_time_key[CHACHA_WORDS], expected[TAG_WORDS], given[TAG_WORDS], difference = 0;
    start(parameters, &chacha, one_time_key);
    authenticate(parameters, one_time_key, ciphertext, size, expected);
    memcpy(given, tag, sizeof given);
#pragma GCC unroll 4
    for (unsigned i = 0; i != TAG_WORDS; i++) difference |= expected[i] ^ given[i];

    /* The verdict is public. */
    if (difference != 0) {
        memset(plaintext, 0, size);
        return -1;
    }
    chacha_xor(&chacha, plaintext, ciphertext, size);
    return 0;
}
