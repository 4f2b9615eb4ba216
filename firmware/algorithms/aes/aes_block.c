/* AES as an algorithm of its own. The linker drops the direction that is not built. */
#include "aes.h"
#include "block.h"

_Static_assert((int)AES_SCHEDULE_WORDS <= (int)BLOCK_SCHEDULE_WORDS, "no room for the schedule");

void block_expand_key(uint32_t *schedule, const uint8_t *key) { aes_expand_key(schedule, key); }

void block_encrypt(const uint32_t *schedule, void *out, const void *in) {
    aes_encrypt(schedule, out, in);
}

void block_expand_decrypt_key(uint32_t *schedule, const uint8_t *key) {
    aes_expand_decrypt_key(schedule, key);
}

void block_decrypt(const uint32_t *schedule, void *out, const void *in) {
    aes_decrypt(schedule, out, in);
}
