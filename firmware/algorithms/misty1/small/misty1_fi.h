/* FI (RFC 2994 section 2.3) from S7 and S9 as they are. */
#include "misty1_sboxes.h"

#define ENTRY(index, s) s,

static const struct {
    uint16_t s9[512];
    uint8_t s7[128];
} misty1_tables = {{S9(ENTRY)}, {S7(ENTRY)}};

ALWAYS_INLINE uint32_t prepare_fi_key(uint32_t key) { return key; }

ALWAYS_INLINE uint32_t s9(table_base tables, uint32_t doubled) {
    return *(const uint16_t *)entry_at(tables, 0, doubled & 0x3fe);
}

INLINE_IF_FAST uint32_t misty1_fi(table_base tables, uint32_t x, uint32_t key) {
    const uint32_t d7 = x & 0x7f, d9 = s9(tables, x >> 6) ^ d7;
    const uint32_t s7 = *(const uint8_t *)entry_at(tables, sizeof misty1_tables.s9, d7);
    const uint32_t top = (s7 ^ d9 ^ key >> 9) & 0x7f;
    return top << 9 ^ top ^ s9(tables, (d9 ^ key) << 1);
}
