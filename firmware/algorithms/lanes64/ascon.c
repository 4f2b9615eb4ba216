/* The Ascon permutation (SP 800-232, section 3) on 64-bit lanes, one round in each pass. */
#include "ascon.h"
#include "lane.h"

/* The round constants fall by 0x0f to the last round's. */
enum { LAST_CONSTANT = 0x4b, STEP = 0x0f };

ALWAYS_INLINE uint64_t sigma(uint64_t x, unsigned a, unsigned b) {
    return x ^ lane_ror(x, a) ^ lane_ror(x, b);
}

static void ascon_rounds(uint64_t state[ASCON_LANES], uint64_t constant) {
    uint64_t x0 = state[0], x1 = state[1], x2 = state[2], x3 = state[3], x4 = state[4];
    do {
        /* The S-box is Keccak's chi between two affine layers. */
        x2 ^= constant;
        x0 ^= x4, x4 ^= x3, x2 ^= x1;
        const uint64_t y0 = x0 ^ lane_andn(x2, x1), y1 = x1 ^ lane_andn(x3, x2);
        const uint64_t y2 = x2 ^ lane_andn(x4, x3), y3 = x3 ^ lane_andn(x0, x4);
        const uint64_t y4 = x4 ^ lane_andn(x1, x0);
        x0 = sigma(y0 ^ y4, 19, 28);
        x1 = sigma(y1 ^ y0, 61, 39);
        x2 = sigma(~y2, 1, 6);
        x3 = sigma(y3 ^ y2, 10, 17);
        x4 = sigma(y4, 7, 41);
        constant -= STEP;
    } while (constant >= LAST_CONSTANT);
    state[0] = x0, state[1] = x1, state[2] = x2, state[3] = x3, state[4] = x4;
}

#define PERMUTATION(rounds)                                                                        \
    void ascon_p##rounds(uint64_t state[ASCON_LANES]) {                                            \
        ascon_rounds(state, LAST_CONSTANT + STEP * (rounds - 1));                                  \
    }

PERMUTATION(6)
PERMUTATION(8)
PERMUTATION(12)
