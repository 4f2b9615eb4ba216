/* Keccak-p[1600] (FIPS 202, section 3), the same to its callers in every variant.
 *
 * The state is bit-interleaved: word 2i has the even bits of lane i = x + 5y, and word 2i + 1 its
 * odd bits. Rotating a lane then comes to rotating two words, which swap if the amount is odd.
 * A variant that needs no such help keeps the standard's order, as its keccak_words.h says. */
#ifndef KECCAK_H
#define KECCAK_H

#ifndef KECCAK_ROUNDS
#define KECCAK_ROUNDS 24
#endif

#ifndef __ASSEMBLER__

#include "keccak_words.h"

enum { KECCAK_LANES = 25, KECCAK_WORDS = 2 * KECCAK_LANES };

void keccak_permute(uint32_t state[KECCAK_WORDS]);

/* These two take and give a lane in the standard's bit order. */
ALWAYS_INLINE void keccak_xor_lane(uint32_t *state, size_t index, uint64_t lane) {
    const uint64_t halves = keccak_interleave(lane);
    state[2 * index] ^= (uint32_t)halves;
    state[2 * index + 1] ^= (uint32_t)(halves >> 32);
}

ALWAYS_INLINE uint64_t keccak_get_lane(const uint32_t *state, size_t index) {
    return keccak_deinterleave((uint64_t)state[2 * index + 1] << 32 | state[2 * index]);
}

#endif
#endif
