/* base/word_ops.h with Zbb, which rotates and swaps bytes but does not pack. */
#ifndef WORD_OPS_H
#define WORD_OPS_H

#include "bytes.h"
#include "opaque.h"
#include "zbb.h"

/* Only the right rotation has a form with an immediate. */
ALWAYS_INLINE uint32_t rotate_left(uint32_t x, unsigned n) {
    return __builtin_constant_p(n) ? ror(x, -n & 31) : rol(x, n);
}

ALWAYS_INLINE uint32_t join_bytes(uint32_t low, uint32_t high) { return low | high << 8; }
ALWAYS_INLINE uint32_t join_halves(uint32_t low, uint32_t high) { return low | high << 16; }

ALWAYS_INLINE uint32_t join_low_halves(uint32_t low, uint32_t high) {
    return join_halves(low & 0xffff, high);
}

ALWAYS_INLINE uint32_t swap_bytes(uint32_t x) { return rev8(x); }

ALWAYS_INLINE void split_be_halves(uint32_t word, uint32_t halves[2]) {
    halves[1] = rev8(word), halves[0] = halves[1] >> 16;
}

ALWAYS_INLINE uint32_t join_be_halves(const uint32_t halves[2]) {
    return rev8(join_low_halves(halves[1], halves[0]));
}

#endif
