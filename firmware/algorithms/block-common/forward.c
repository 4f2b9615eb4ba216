/* The forward half of block.h, from a cipher's expand_key and crypt_block. */
#include "block.h"
#include "cipher.h"

void block_expand_key(uint32_t *schedule, const uint8_t *key) {
    expand_key(schedule, key, FORWARD);
}

void block_encrypt(const uint32_t *schedule, void *out, const void *in) {
    crypt_block(schedule, out, in, FORWARD);
}
