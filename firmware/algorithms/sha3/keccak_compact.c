/* Keccak-p[1600] (FIPS 202, section 3.2), one round in each pass. Only rho and pi are unrolled:
 * looking up each lane's rotation and place costs about as much as moving it. */
#include "keccak.h"

enum { ROW_WORDS = 10 };

extern const uint32_t keccak_round_constants[2 * KECCAK_ROUNDS];

/* Adds theta's effect to lane (x, y), rotates it by `rho` and puts it where pi sends it. */
ALWAYS_INLINE void move_lane(uint32_t *to, const uint32_t *from, unsigned x, unsigned y,
                             uint32_t even_effect, uint32_t odd_effect, unsigned rho) {
    from += 2 * x + ROW_WORDS * y;
    to += 2 * y + ROW_WORDS * ((2 * x + 3 * y) % 5);
    to[rho % 2] = keccak_rol(from[0] ^ even_effect, rho / 2);
    to[1 - rho % 2] = keccak_rol(from[1] ^ odd_effect, (rho + 1) / 2);
}

#define MOVE_COLUMN(x, rho0, rho1, rho2, rho3, rho4)                                               \
    do {                                                                                           \
        const uint32_t *left = parity + 2 * ((x + 4) % 5), *right = parity + 2 * ((x + 1) % 5);    \
        const uint32_t even = left[0] ^ keccak_rol(right[1], 1), odd = left[1] ^ right[0];         \
        move_lane(moved, state, x, 0, even, odd, rho0);                                            \
        move_lane(moved, state, x, 1, even, odd, rho1);                                            \
        move_lane(moved, state, x, 2, even, odd, rho2);                                            \
        move_lane(moved, state, x, 3, even, odd, rho3);                                            \
        move_lane(moved, state, x, 4, even, odd, rho4);                                            \
    } while (0)

ALWAYS_INLINE uint32_t column_parity(const uint32_t *top) {
    return top[0] ^ top[ROW_WORDS] ^ top[2 * ROW_WORDS] ^ top[3 * ROW_WORDS] ^ top[4 * ROW_WORDS];
}

/* Chi on the even or the odd words of a row. */
ALWAYS_INLINE void chi(uint32_t *to, const uint32_t *from) {
    const uint32_t b0 = from[0], b1 = from[2], b2 = from[4], b3 = from[6], b4 = from[8];
    to[0] = b0 ^ keccak_andn(b2, b1);
    to[2] = b1 ^ keccak_andn(b3, b2);
    to[4] = b2 ^ keccak_andn(b4, b3);
    to[6] = b3 ^ keccak_andn(b0, b4);
    to[8] = b4 ^ keccak_andn(b1, b0);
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
