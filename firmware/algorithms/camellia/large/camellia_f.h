/* The S-boxes and the P-function, from four tables of words. */
#include "camellia_sbox.h"

#define ROTATE8(x, n) (((x) << (n) | (x) >> (8 - (n))) & 0xff)

/* Each S-box fills the three bytes of the left half that P sends it to. SBOX4[x] is
 * SBOX1[x <<< 1]: the even entries, then the odd ones. */
#define SP1(a, b) a * 0x01010100u, b * 0x01010100u,
#define SP2(a, b) ROTATE8(a, 1) * 0x00010101u, ROTATE8(b, 1) * 0x00010101u,
#define SP3(a, b) ROTATE8(a, 7) * 0x01000101u, ROTATE8(b, 7) * 0x01000101u,
#define SP4_EVEN(a, b) a * 0x01010001u,
#define SP4_ODD(a, b) b * 0x01010001u,

static const uint32_t camellia_tables[4][256] = {
    {SBOX1(SP1)}, {SBOX1(SP2)}, {SBOX1(SP3)}, {SBOX1(SP4_EVEN) SBOX1(SP4_ODD)}};

/* y ^= P(S(left, right)) */
ALWAYS_INLINE void add_f(table_base tables, uint32_t y[2], uint32_t left, uint32_t right) {
    const uint32_t u = word_entry(tables, 0, left, 3) ^ word_entry(tables, 1, left, 2) ^
                       word_entry(tables, 2, left, 1) ^ word_entry(tables, 3, left, 0);
    const uint32_t both = u ^ word_entry(tables, 1, right, 3) ^ word_entry(tables, 2, right, 2) ^
                          word_entry(tables, 3, right, 1) ^ word_entry(tables, 0, right, 0);
    y[0] ^= both, y[1] ^= both ^ rotate_left(u, 24);
}
