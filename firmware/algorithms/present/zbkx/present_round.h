/* A round with Zbkx for the S-boxes and Zbkb for pLayer. No address depends on a secret. */
#include "present_zips.h"
#include "zbkx.h"

enum { DECRYPTS_PERMUTED = 0 };

/* unzip_planes picks the word by bit 0 of b, where pLayer does by bit 1. That leaves the planes 1
 * and 2 in the place of each other, so the S-box swaps those bits. */
#define SWAPPED(y) ((y & 9) | (y >> 1 & 2) | (y << 1 & 4))
#define FORWARD_NIBBLE(x, y) | (uint64_t)SWAPPED(y) << 4 * x
#define INVERSE_NIBBLE(x, y) | (uint64_t)x << 4 * SWAPPED(y)
#define CHANGE_NIBBLE(x, y) | (uint64_t)(x ^ y) << 4 * x

/* A register holds half of the table, and an index from 8 up gives zero. */
ALWAYS_INLINE uint32_t substitute(uint64_t table, uint32_t x) {
    return xperm4((uint32_t)table, x) | xperm4((uint32_t)(table >> 32), x ^ 0x88888888);
}

ALWAYS_INLINE uint32_t substitute_top_nibble(uint32_t x) {
    return x ^ (substitute(0 SBOX(CHANGE_NIBBLE), x) & 0xf0000000);
}

ALWAYS_INLINE state forward_round(state x) {
    const uint64_t table = 0 SBOX(FORWARD_NIBBLE);
    return unzip_planes((state){substitute(table, x.low), substitute(table, x.high)});
}

ALWAYS_INLINE state inverse_round(state x) {
    const uint64_t table = 0 SBOX(INVERSE_NIBBLE);
    x = zip_planes(x);
    return (state){substitute(table, x.low), substitute(table, x.high)};
}
