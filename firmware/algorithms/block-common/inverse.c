/* The inverse half of block.h. */
#include "block.h"
#include "cipher.h"

void block_expand_decrypt_key(uint32_t *schedule, const uint8_t *key) {
    expand_key(schedule, key, INVERSE);
}

void block_decrypt(const uint32_t *schedule, void *out, const void *in) {
    crypt_block(schedule, out, in, INVERSE);
}
