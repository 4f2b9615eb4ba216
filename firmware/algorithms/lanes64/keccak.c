/* Keccak-p[1600] (FIPS 202, section 3.2) on 64-bit lanes, one round in each pass. */
#include "keccak.h"
#include "lane.h"

/* Iota's constants (section 3.2.5). */
static const uint64_t round_constants[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* The offsets of table 2, mod 64, of lane x + 5y. Every index is a constant once unrolled. */
static const uint8_t rho[KECCAK_LANES] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                          25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

#define EACH_OF_FIVE(i) _Pragma("GCC unroll 5") for (unsigned i = 0; i < 5; i++)

/* Out of line, so that the lanes stay in memory: GCC would spill them at greater cost. */
__attribute__((noinline)) static void keccak_round(uint64_t *restrict to,
                                                   const uint64_t *restrict from, uint64_t iota) {
    uint64_t parity[5], effect[5], row[5];
    EACH_OF_FIVE(x) parity[x] = from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20];
    EACH_OF_FIVE(x) effect[x] = parity[(x + 4) % 5] ^ lane_ror(parity[(x + 1) % 5], 63);
    EACH_OF_FIVE(y) {
        /* Likewise: it has to load each lane again, and not keep all 25 from above. */
        __asm__ volatile("" : "+r"(from)::"memory");
        EACH_OF_FIVE(x) {
            /* Pi brings lane (x + 3y, x) to (x, y). */
            const unsigned column = (x + 3 * y) % 5, lane = column + 5 * x;
            row[x] = lane_ror(from[lane] ^ effect[column], -rho[lane] & 63);
        }
        EACH_OF_FIVE(x) {
            const uint64_t chi = row[x] ^ lane_andn(row[(x + 2) % 5], row[(x + 1) % 5]);
            to[x + 5 * y] = x + y == 0 ? chi ^ iota : chi;
        }
    }
}

_Static_assert(KECCAK_ROUNDS % 2 == 0, "The rounds go there and back");

/* The caller's words need not be aligned for a lane. */
void keccak_permute(uint32_t state[KECCAK_WORDS]) {
    uint64_t lanes[KECCAK_LANES], other[KECCAK_LANES];
    for (unsigned i = 0; i < KECCAK_LANES; i++) lanes[i] = keccak_get_lane(state, i);
    for (unsigned round = 24 - KECCAK_ROUNDS; round < 24; round += 2) {
        keccak_round(other, lanes, round_constants[round]);
        keccak_round(lanes, other, round_constants[round + 1]);
    }
    for (unsigned i = 0; i < KECCAK_LANES; i++) {
        state[2 * i] = (uint32_t)lanes[i];
        state[2 * i + 1] = (uint32_t)(lanes[i] >> 32);
    }
}
