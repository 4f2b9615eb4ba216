/* ChaCha20 alone (RFC 8439 section 2.4). The nonce starts with the block counter. */
#include "chacha.h"
#include "stream.h"

ALWAYS_INLINE void cipher(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                          size_t size) {
    struct chacha chacha;
    chacha_start(&chacha, key, nonce + 4, load32_le(nonce));
    chacha_xor(&chacha, out, in, size);
}

void stream_encrypt(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                    size_t size) {
    cipher(key, nonce, out, in, size);
}

void stream_decrypt(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                    size_t size) {
    cipher(key, nonce, out, in, size);
}
