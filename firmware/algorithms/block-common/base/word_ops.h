/* Rotations, packing and byte order in base instructions. */
#ifndef WORD_OPS_H
#define WORD_OPS_H

#include "bytes.h"
#include "opaque.h"

/* Only the low five bits of the amount count. */
ALWAYS_INLINE uint32_t rotate_left(uint32_t x, unsigned n) { return rol32(x, n & 31); }

/* `low` and `high` are below 2^8. */
ALWAYS_INLINE uint32_t join_bytes(uint32_t low, uint32_t high) { return low | high << 8; }

/* `low` is below 2^16. */
ALWAYS_INLINE uint32_t join_halves(uint32_t low, uint32_t high) { return low | high << 16; }

/* Of any two words. */
ALWAYS_INLINE uint32_t join_low_halves(uint32_t low, uint32_t high) {
    return join_halves(low & 0xffff, high);
}

/* Opaque, or GCC would see a byte swap in the caller and call __bswapsi2. */
ALWAYS_INLINE uint32_t swap_bytes_of_halves(uint32_t x) {
    const uint32_t mask = 0x00ff00ff;
    return OPAQUE(x & mask) << 8 | (x >> 8 & mask);
}

ALWAYS_INLINE uint32_t swap_bytes(uint32_t x) { return rol32(swap_bytes_of_halves(x), 16); }

/* Between a word of memory and its two big-endian halves, whose bits from 16 up mean nothing. */
ALWAYS_INLINE void split_be_halves(uint32_t word, uint32_t halves[2]) {
    halves[0] = swap_bytes_of_halves(word), halves[1] = halves[0] >> 16;
}

ALWAYS_INLINE uint32_t join_be_halves(const uint32_t halves[2]) {
    return swap_bytes_of_halves(join_low_halves(halves[0], halves[1]));
}

#endif
