/* AES (FIPS 197) with a key of AES_KEY_BITS. A word is a column, row 0 lowest.
 * A schedule is aligned like a block. Its layout is the variant's own. */
#ifndef AES_H
#define AES_H

#include <stdint.h>

#include "aes_build.h"

enum {
    AES_BLOCK_BYTES = 16,
    AES_KEY_WORDS = AES_KEY_BITS / 32,
    AES_ROUNDS = AES_KEY_WORDS + 6,
    AES_SCHEDULE_WORDS = 4 * (AES_ROUNDS + 1),
};

/* Multiplication by x in GF(2^8), section 4.2. */
#define AES_XTIME(b) ((b) << 1 ^ ((b) >> 7) * 0x11bu)

typedef union {
    _Alignas(long) uint32_t words[4];
    uint8_t bytes[AES_BLOCK_BYTES];
} aes_block;

/* The key may have any alignment. */
void aes_expand_key(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key);

/* `out` may be `in`. */
void aes_encrypt(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in);

/* Part `aes-inverse` has these two in place of those above. */
void aes_expand_decrypt_key(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key);
void aes_decrypt(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in);

#endif
