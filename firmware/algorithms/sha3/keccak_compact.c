/* Keccak-p[1600] (FIPS 202, section 3.2), one round in each pass. Only rho and pi are unrolled:
 * looking up each lane's rotation and place costs about as much as moving it. */
#include "keccak.h"

enum { ROW_WORDS = 10 };

extern const uint32_t keccak_round_constants[2 * KECCAK_ROUNDS];

/* Steps that a variant may have as single instructions. */
#ifndef KECCAK_FUSED_STEPS
#define keccak_xor3(a, b, c) ((a) ^ (b) ^ (c))
#define keccak_xor_rol1(a, b) ((a) ^ keccak_rol(b, 1))
#define keccak_rol_xor(a, b, n) keccak_rol((a) ^ (b), n)
#define keccak_xor_andn(a, b, c) ((a) ^ keccak_andn(b, c))
#endif

/* Adds theta's effect to lane (x, y), rotates it by `rho` and puts it where pi sends it. */
#define MOVE_LANE(x, y, rho)                                                                       \
    do {                                                                                           \
        const uint32_t *const from = state + 2 * x + ROW_WORDS * y;                                \
        uint32_t *const to = moved + 2 * y + ROW_WORDS * ((2 * x + 3 * y) % 5);                    \
        to[rho % 2] = keccak_rol_xor(from[0], even, rho / 2);                                      \
        to[1 - rho % 2] = keccak_rol_xor(from[1], odd, (rho + 1) / 2);                             \
    } while (0)

#define MOVE_COLUMN(x, rho0, rho1, rho2, rho3, rho4)                                               \
    do {                                                                                           \
        const uint32_t *left = parity + 2 * ((x + 4) % 5), *right = parity + 2 * ((x + 1) % 5);    \
        const uint32_t even = keccak_xor_rol1(left[0], right[1]), odd = left[1] ^ right[0];        \
        MOVE_LANE(x, 0, rho0);                                                                     \
        MOVE_LANE(x, 1, rho1);                                                                     \
        MOVE_LANE(x, 2, rho2);                                                                     \
        MOVE_LANE(x, 3, rho3);                                                                     \
        MOVE_LANE(x, 4, rho4);                                                                     \
    } while (0)

ALWAYS_INLINE uint32_t column_parity(const uint32_t *top) {
    const uint32_t upper = keccak_xor3(top[0], top[ROW_WORDS], top[2 * ROW_WORDS]);
    return keccak_xor3(upper, top[3 * ROW_WORDS], top[4 * ROW_WORDS]);
}

/* Chi on the even or the odd words of a row. */
ALWAYS_INLINE void chi(uint32_t *to, const uint32_t *from) {
    const uint32_t b0 = from[0], b1 = from[2], b2 = from[4], b3 = from[6], b4 = from[8];
    to[0] = keccak_xor_andn(b0, b2, b1);
    to[2] = keccak_xor_andn(b1, b3, b2);
    to[4] = keccak_xor_andn(b2, b4, b3);
    to[6] = keccak_xor_andn(b3, b0, b4);
    to[8] = keccak_xor_andn(b4, b1, b0);
}

void keccak_permute(uint32_t state[KECCAK_WORDS]) {
    uint32_t parity[ROW_WORDS], moved[KECCAK_WORDS];
    const uint32_t *constant = keccak_round_constants;
    do {
        uint32_t *word = state, *sum = parity;
        do {
            sum[0] = column_parity(word);
            sum[1] = column_parity(word + 1);
            sum += 2, word += 2;
        } while (word != state + ROW_WORDS);

        /* The offsets of table 2, mod 64. */
        MOVE_COLUMN(0, 0, 36, 3, 41, 18);
        MOVE_COLUMN(1, 1, 44, 10, 45, 2);
        MOVE_COLUMN(2, 62, 6, 43, 15, 61);
        MOVE_COLUMN(3, 28, 55, 25, 21, 56);
        MOVE_COLUMN(4, 27, 20, 39, 8, 14);

        const uint32_t *row = moved;
        word = state;
        do {
            chi(word, row);
            chi(word + 1, row + 1);
            row += ROW_WORDS, word += ROW_WORDS;
        } while (word != state + KECCAK_WORDS);

        state[0] ^= *constant++;
        state[1] ^= *constant++;
    } while (constant != keccak_round_constants + 2 * KECCAK_ROUNDS);
}
