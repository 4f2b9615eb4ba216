/* A round from tables, each of which has two S-boxes and most of pLayer. */
#include "look_up.h"
#include "present_key_sbox.h"

/* A table has the S-box first, so decryption works on the state and keys under pLayer's inverse. */
enum { DECRYPTS_PERMUTED = 1 };

extern const uint32_t present_forward_tables[4][256], present_inverse_tables[4][256];

/* Eight bits of each plane. From the lowest byte: the planes 0, 2, 1 and 3. */
ALWAYS_INLINE uint32_t plane_bytes(table_base tables, uint32_t x) {
    return word_entry(tables, 0, x, 0) | word_entry(tables, 1, x, 1) | word_entry(tables, 2, x, 2) |
           word_entry(tables, 3, x, 3);
}

ALWAYS_INLINE state forward_round(state x) {
    const table_base tables = base_of(present_forward_tables);
    x = (state){plane_bytes(tables, x.low), plane_bytes(tables, x.high)};
    trade_index_bit(&x.low, &x.high, 3);
    return x;
}

/* Eight nibbles, from the low or the high byte of each plane. */
ALWAYS_INLINE uint32_t nibbles(table_base tables, state x, unsigned byte) {
    return word_entry(tables, 0, x.low, byte) | word_entry(tables, 1, x.low, byte + 2) |
           word_entry(tables, 2, x.high, byte) | word_entry(tables, 3, x.high, byte + 2);
}

ALWAYS_INLINE state inverse_round(state x) {
    const table_base tables = base_of(present_inverse_tables);
    return (state){nibbles(tables, x, 0), nibbles(tables, x, 1)};
}
