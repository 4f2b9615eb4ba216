/* The operations of a stream cipher, as a caller of TinyCrypt would write them. */
#include <tinycrypt/ctr_mode.h>

#include "bytes.h"
#include "stream.h"

/* TinyCrypt refuses an empty message, which leaves nothing undone. */
ALWAYS_INLINE void cipher(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                          size_t size) {
    struct tc_aes_key_sched_struct schedule;
    _Alignas(4) uint8_t counter[TC_AES_BLOCK_SIZE];
    memcpy(counter, nonce, sizeof counter);
    tc_aes128_set_encrypt_key(&schedule, key);
    tc_ctr_mode(out, size, in, size, counter, &schedule);
}

void stream_encrypt(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                    size_t size) {
    cipher(key, nonce, out, in, size);
}

void stream_decrypt(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                    size_t size) {
    cipher(key, nonce, out, in, size);
}
