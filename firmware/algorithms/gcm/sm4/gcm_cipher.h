/* Any variant of SM4, as GCM's cipher. */
#include "block.h"
#include "bytes.h"
#include "ghash.h"
#include "sm4.h"

struct cipher {
    uint32_t schedule[SM4_ROUNDS];
};

ALWAYS_INLINE void cipher_expand_key(struct cipher *cipher, const uint8_t *key) {
    block_expand_key(cipher->schedule, key);
}

ALWAYS_INLINE void cipher_encrypt(const struct cipher *cipher, ghash_block *out,
                                  const ghash_block *in) {
    block_encrypt(cipher->schedule, out, in);
}
