/* FI (RFC 2994 section 2.3) from tables that include its XORs.
 *
 * Before the second S9, FI holds d7 and d9, and its result is d7 << 9 ^ d7 ^ S9[d9]. One word has
 * the first two terms in its low half, and the offset of S9[d9] in its high half. That word is the
 * XOR of a share from each of the first two S-boxes and one from the key. */
#include "misty1_sboxes.h"

#define SHARE(d7, d9) (((d7) & 0x7f) << 9 | ((d7) & 0x7f) | (d9) << 17)
#define FROM_S9(index, s) SHARE(s, s),
#define FROM_S7(index, s) SHARE(s ^ (index), index),
#define ENTRY(index, s) s,

/* The shares of S7 are there twice, so that a whole byte can be the index. */
static const struct misty1_tables {
    uint32_t from_s7[256], from_s9[512];
    uint16_t s9[512];
} misty1_tables = {{S7(FROM_S7) S7(FROM_S7)}, {S9(FROM_S9)}, {S9(ENTRY)}};

ALWAYS_INLINE uint32_t prepare_fi_key(uint32_t key) {
    const uint32_t d7 = OPAQUE(key >> 9 & 0x7f);
    return d7 << 9 | d7 | (key & 0x1ff) << 17;
}

ALWAYS_INLINE uint32_t misty1_fi(table_base tables, uint32_t x, uint32_t key) {
    const uint32_t *const from_s9 =
        entry_at(tables, offsetof(struct misty1_tables, from_s9), x >> 5 & 0x7fc);
    const uint32_t sum = OPAQUE(word_entry(tables, 0, x, 0) ^ *from_s9 ^ key);
    return sum ^ *(const uint16_t *)entry_at(tables, offsetof(struct misty1_tables, s9), sum >> 16);
}
