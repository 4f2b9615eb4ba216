/* Any variant of AES, as GCM's cipher. */
#include "aes.h"
#include "bytes.h"
#include "ghash.h"

struct cipher {
    _Alignas(aes_block) uint32_t schedule[AES_SCHEDULE_WORDS];
};

ALWAYS_INLINE void cipher_expand_key(struct cipher *cipher, const uint8_t *key) {
    aes_expand_key(cipher->schedule, key);
}

ALWAYS_INLINE void cipher_encrypt(const struct cipher *cipher, ghash_block *out,
                                  const ghash_block *in) {
    aes_encrypt(cipher->schedule, (aes_block *)out, (const aes_block *)in);
}
