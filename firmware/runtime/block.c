#include "block.h"

__attribute__((weak)) void block_expand_and_encrypt(uint32_t *schedule, const uint8_t *key,
                                                    void *out, const void *in) {
    block_expand_key(schedule, key);
    block_encrypt(schedule, out, in);
}
