/* Keccak's operations on words, for C on the base ISA. */
#ifndef KECCAK_WORDS_H
#define KECCAK_WORDS_H

#include "bytes.h"

ALWAYS_INLINE uint32_t keccak_rol(uint32_t x, unsigned n) { return rol32(x, n); }
ALWAYS_INLINE uint32_t keccak_andn(uint32_t a, uint32_t b) { return a & ~b; }

/* Swaps the high word's bits under `mask` with the low word's bits `distance` places further up.
 * Of the six bits that number a lane's bits, that exchanges the top one with one other. */
ALWAYS_INLINE uint64_t keccak_swap_bits(uint64_t lane, unsigned distance, uint32_t mask) {
    const uint32_t low = (uint32_t)lane, high = (uint32_t)(lane >> 32);
    const uint32_t difference = (low >> distance ^ high) & mask;
    return (uint64_t)(high ^ difference) << 32 | (low ^ difference << distance);
}

/* Gathers the even bits in the low word and the odd bits in the high word. */
ALWAYS_INLINE uint64_t keccak_interleave(uint64_t lane) {
    lane = keccak_swap_bits(lane, 16, 0x0000ffff);
    lane = keccak_swap_bits(lane, 8, 0x00ff00ff);
    lane = keccak_swap_bits(lane, 4, 0x0f0f0f0f);
    lane = keccak_swap_bits(lane, 2, 0x33333333);
    return keccak_swap_bits(lane, 1, 0x55555555);
}

ALWAYS_INLINE uint64_t keccak_deinterleave(uint64_t halves) {
    halves = keccak_swap_bits(halves, 1, 0x55555555);
    halves = keccak_swap_bits(halves, 2, 0x33333333);
    halves = keccak_swap_bits(halves, 4, 0x0f0f0f0f);
    halves = keccak_swap_bits(halves, 8, 0x00ff00ff);
    return keccak_swap_bits(halves, 16, 0x0000ffff);
}

#endif
