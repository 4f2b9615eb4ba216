/* AES with Zkne on RV64. Inlined in the counter's loop, it keeps its round keys in registers. */
#include "../aes/gcm_cipher.h"
#include "zkne.h"

#define cipher_encrypt_in_loop aes64_encrypt_inline

/* The schedule of this variant is that of FIPS 197. */
ALWAYS_INLINE void aes64_encrypt_inline(const struct cipher *cipher, ghash_block *out,
                                        const ghash_block *in) {
    const ghash_word *key = (const ghash_word *)cipher->schedule;
    ghash_word low = in->words[0] ^ key[0], high = in->words[1] ^ key[1];
    UNROLLED for (unsigned round = 1; round != AES_ROUNDS; round++) {
        const ghash_word next_low = aes64esm(low, high), next_high = aes64esm(high, low);
        low = next_low ^ key[2 * round], high = next_high ^ key[2 * round + 1];
    }
    out->words[0] = aes64es(low, high) ^ key[2 * AES_ROUNDS];
    out->words[1] = aes64es(high, low) ^ key[2 * AES_ROUNDS + 1];
}
