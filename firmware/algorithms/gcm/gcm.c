/* GCM (NIST SP 800-38D section 7) over any cipher and any variant of GHASH. The plaintext and the
 * ciphertext must not overlap.
 *
 * A cipher's gcm_cipher.h supplies:
 *   struct cipher                       its key schedule
 *   cipher_expand_key(cipher, key)
 *   cipher_encrypt(cipher, out, in)     one block
 *   cipher_encrypt_in_loop              optionally a macro, naming an inline form of that
 *   cipher_counter_mode                 optionally a macro, naming a counter mode of its own
 */
#include "tuning.h"

#include <stdbool.h>

#include "aead.h"
#include "byte_swap.h"
#include "gcm_cipher.h"
#include "ghash.h"
#include "shortcut.h"

#ifndef cipher_encrypt_in_loop
#define cipher_encrypt_in_loop cipher_encrypt
#endif

/* Section 7.1, step 2: the block J0. */
ALWAYS_INLINE void first_counter(ghash_block *counter, const struct aead_parameters *p,
                                 const ghash_key *key) {
    if (p->nonce_size == USUAL_NONCE_BYTES) {
        usual_first_counter(counter, p->nonce);
    } else {
        ghash(key, counter, NULL, 0, p->nonce, p->nonce_size);
    }
}

#ifndef cipher_counter_mode
ALWAYS_INLINE bool are_aligned(const void *a, const void *b, size_t alignment) {
    return ((uintptr_t)a | (uintptr_t)b) % alignment == 0;
}

/* Section 6.2: the last 32 bits wrap round. No branch may depend on them, since a hashed nonce
 * makes the counter secret. It changes a whole word, as a cipher will load one. */
ALWAYS_INLINE void set_count(ghash_block *counter, uint32_t count) {
    ghash_word *const last = &counter->words[GHASH_WORDS - 1];
    const ghash_word kept = GHASH_WORD_BITS == 64 ? (uint32_t)*last : 0;
    *last = kept | swap_bytes(count);
}

/* Section 6.5, from the block after `first` on. Apart, so that round keys can have the registers.
 */
static __attribute__((noinline)) void gcm_counter(const struct cipher *restrict cipher,
                                                  const ghash_block *first, uint8_t *out,
                                                  const uint8_t *in, size_t size) {
    ghash_block counter, stream;
    EACH_WORD(i) counter.words[i] = first->words[i];
    uint32_t count = swap_bytes32(first->quarters[3]);
    const size_t by_words = are_aligned(in, out, sizeof(ghash_word)) ? GHASH_BLOCK_BYTES : SIZE_MAX;
    while (size != 0) {
        set_count(&counter, ++count);
        cipher_encrypt_in_loop(cipher, &stream, &counter);
        if (__builtin_expect(size >= by_words, true)) {
            EACH_WORD(i)((ghash_word *)out)[i] = ((const ghash_word *)in)[i] ^ stream.words[i];
            in += GHASH_BLOCK_BYTES, out += GHASH_BLOCK_BYTES, size -= GHASH_BLOCK_BYTES;
        } else {
            const ghash_block rest = stream;
            const size_t bytes = size < GHASH_BLOCK_BYTES ? size : GHASH_BLOCK_BYTES;
            for (size_t i = 0; i != bytes; i++) out[i] = in[i] ^ rest.bytes[i];
            in += bytes, out += bytes, size -= bytes;
        }
    }
}
#endif

/* Ciphers the message either way, and gives the block that masks the tag. */
ALWAYS_INLINE void cipher_message(const struct cipher *cipher, const ghash_key *key,
                                  const struct aead_parameters *p, ghash_block *tag_mask,
                                  uint8_t *out, const uint8_t *in, size_t size) {
    ghash_block first;
    first_counter(&first, p, key);
#ifdef cipher_counter_mode
    cipher_counter_mode(cipher, NULL, &first, tag_mask, out, in, size);
#else
    cipher_encrypt(cipher, tag_mask, &first);
    gcm_counter(cipher, &first, out, in, size);
#endif
}

/* `gcm` ciphers the message, and gives the whole tag of `ciphertext`, which is `in` or `out`. */
#if KEY_IS_EXPANDED
struct gcm_key {
    struct cipher cipher;
    ghash_key hash;
};

_Static_assert(sizeof(struct gcm_key) <= AEAD_EXPANDED_KEY_BYTES, "no room for the expanded key");

/* The key will serve many messages, so GHASH's table is filled as for a long one. */
void aead_expand_key(void *expanded, const uint8_t *key) {
    struct gcm_key *const keys = expanded;
    ghash_block h = {0};
    cipher_expand_key(&keys->cipher, key);
    cipher_encrypt(&keys->cipher, &h, &h);
    ghash_prepare(&keys->hash, &h, SIZE_MAX);
}

ALWAYS_INLINE void gcm(const struct aead_parameters *p, uint8_t *out, const uint8_t *in,
                       size_t size, const uint8_t *ciphertext, ghash_block *tag) {
    const struct gcm_key *const keys = (const struct gcm_key *)p->key;
    struct gcm_secrets secrets;
    if (GCM_HAS_SHORTCUT && p->nonce_size == USUAL_NONCE_BYTES) {
        EACH_WORD(i) secrets.tag_mask.words[i] = 0;
        gcm_shortcut(p->key, p->nonce, out, in, size, &secrets);
    } else {
        cipher_message(&keys->cipher, &keys->hash, p, &secrets.tag_mask, out, in, size);
    }
    ghash(&keys->hash, tag, p->ad, p->ad_size, ciphertext, size);
    EACH_WORD(i) tag->words[i] ^= secrets.tag_mask.words[i];
}
#else
ALWAYS_INLINE void gcm(const struct aead_parameters *p, uint8_t *out, const uint8_t *in,
                       size_t size, const uint8_t *ciphertext, ghash_block *tag) {
    const size_t hashed_bytes = p->ad_size + -p->ad_size % GHASH_BLOCK_BYTES + size;
    ghash_key key;
    struct gcm_secrets secrets;
    EACH_WORD(i) secrets.h.words[i] = 0;

    if (GCM_HAS_SHORTCUT && p->nonce_size == USUAL_NONCE_BYTES) {
        EACH_WORD(i) secrets.tag_mask.words[i] = 0;
        gcm_shortcut(p->key, p->nonce, out, in, size, &secrets);
        ghash_prepare(&key, &secrets.h, hashed_bytes);
    } else {
        struct cipher cipher;
        cipher_expand_key(&cipher, p->key);
        cipher_encrypt(&cipher, &secrets.h, &secrets.h);
        ghash_prepare(&key, &secrets.h, hashed_bytes + p->nonce_size);
        cipher_message(&cipher, &key, p, &secrets.tag_mask, out, in, size);
    }
    ghash(&key, tag, p->ad, p->ad_size, ciphertext, size);
    EACH_WORD(i) tag->words[i] ^= secrets.tag_mask.words[i];
}
#endif

/* Section 7.1. */
void aead_encrypt(const struct aead_parameters *parameters, uint8_t *ciphertext,
                  const uint8_t *plaintext, size_t size, uint8_t *tag) {
    ghash_block whole;
    gcm(parameters, ciphertext, plaintext, size, ciphertext, &whole);
    memcpy(tag, &whole, parameters->tag_size);
}

/* Section 7.2. The comparison takes the same time wherever the tags differ. */
int aead_decrypt(const struct aead_parameters *parameters, uint8_t *plaintext,
                 const uint8_t *ciphertext, size_t size, const uint8_t *tag) {
    ghash_block right, given;
    gcm(parameters, plaintext, ciphertext, size, ciphertext, &right);
    EACH_WORD(i) given.words[i] = right.words[i];
    memcpy(&given, tag, parameters->tag_size);
    ghash_word difference = 0;
    EACH_WORD(i) difference |= given.words[i] ^ right.words[i];
    if (difference == 0) return 0;
    memset(plaintext, 0, size);
    return -1;
}
