/* The key schedule's S-box, from a table. */
#include "present_state.h"

#define CHANGE(x, y) x ^ y,

static const uint8_t present_changes[16] = {SBOX(CHANGE)};

ALWAYS_INLINE uint32_t substitute_top_nibble(uint32_t x) {
    return x ^ (uint32_t)present_changes[x >> 28] << 28;
}
