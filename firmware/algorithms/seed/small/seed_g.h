/* G from the two S-boxes (RFC 4269 section 2.2). */
#include "seed_sboxes.h"

#define ENTRY(s) s,

static const uint8_t seed_tables[2][256] = {{S0(ENTRY)}, {S1(ENTRY)}};

/* With y the four S-boxes' outputs, byte j of G is the XOR over r of y[j + r] & m[2j + r], where
 * m = fc, f3, cf, 3f and indices are modulo 4. The terms of odd r share one rotation. */
ALWAYS_INLINE uint32_t g(table_base tables, uint32_t x) {
    const uint32_t low = join_bytes(byte_entry(tables, 0, x, 0), byte_entry(tables, 1, x, 1));
    const uint32_t high = join_bytes(byte_entry(tables, 0, x, 2), byte_entry(tables, 1, x, 3));
    const uint32_t y = join_halves(low, high), swapped = join_halves(high, low);
    const uint32_t even = (y & 0xcffccffc) ^ (swapped & 0xfccffccf);
    const uint32_t odd = (y & 0xf33ff33f) ^ (swapped & 0x3ff33ff3);
    return even ^ rotate_left(odd, 24);
}
