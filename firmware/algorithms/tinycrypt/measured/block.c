/* The operations of a block cipher, as a caller of TinyCrypt would write them. */
#include <tinycrypt/aes.h>

#include "block.h"

void block_expand_key(uint32_t *schedule, const uint8_t *key) {
    tc_aes128_set_encrypt_key((TCAesKeySched_t)schedule, key);
}

void block_encrypt(const uint32_t *schedule, void *out, const void *in) {
    tc_aes_encrypt(out, in, (TCAesKeySched_t)schedule);
}

void block_expand_decrypt_key(uint32_t *schedule, const uint8_t *key) {
    tc_aes128_set_decrypt_key((TCAesKeySched_t)schedule, key);
}

void block_decrypt(const uint32_t *schedule, void *out, const void *in) {
    tc_aes_decrypt(out, in, (TCAesKeySched_t)schedule);
}
