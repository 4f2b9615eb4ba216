/* The S-boxes and the P-function, from SBOX1 alone. t1 to t8 are those of RFC 3713. */
#include "camellia_sbox.h"

#define BOTH(a, b) a, b,

static const uint8_t camellia_tables[256] = {SBOX1(BOTH)};

/* SBOX4[x] = SBOX1[x <<< 1], of byte 0 or 1. */
ALWAYS_INLINE uint32_t sbox4(table_base table, uint32_t word, unsigned byte) {
    const uint32_t doubled = (byte == 0 ? word << 1 : word >> 7) & 0xfe;
    return *(const uint8_t *)entry_at(table, 0, doubled | (word >> (8 * byte + 7) & 1));
}

/* Each byte twice over, so that a shift rotates both. */
ALWAYS_INLINE uint32_t repeated(uint32_t low, uint32_t high) {
    const uint32_t both = join_halves(low, high);
    return both | both << 8;
}

/* y ^= P(S(left, right)) */
ALWAYS_INLINE void add_f(table_base table, uint32_t y[2], uint32_t left, uint32_t right) {
    /* From the top, t6 t2 t3 t5: SBOX2 is SBOX1 <<< 1, and SBOX3 is SBOX1 >>> 1. */
    const uint32_t sbox2 = repeated(byte_entry(table, 0, right, 3), byte_entry(table, 0, left, 2));
    const uint32_t sbox3 = repeated(byte_entry(table, 0, left, 1), byte_entry(table, 0, right, 2));
    const uint32_t rotated = (sbox2 >> 7 & 0x00ff00ff) | (sbox3 << 7 & 0xff00ff00);
    const uint32_t t7_t8 = join_bytes(byte_entry(table, 0, right, 0), sbox4(table, right, 1)) << 8;

    /* P is four steps, each of which XORs one word, rotated, into the other. `b` starts as
     * t6 t7 t8 t5, and `a` as its XOR with t1 t2 t3 t4, which is the first step. */
    uint32_t a = rotated ^ t7_t8 ^ byte_entry(table, 0, left, 3) << 24 ^ sbox4(table, left, 0);
    uint32_t b = (rotated & 0xff0000ff) | t7_t8;
    b ^= rotate_left(a, 24);
    a ^= rotate_left(b, 16);
    y[0] ^= rotate_left(a ^ b, 24), y[1] ^= a;
}
