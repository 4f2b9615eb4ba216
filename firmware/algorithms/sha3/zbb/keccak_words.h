/* Keccak's operations on words, for C with Zbb. */
#ifndef KECCAK_WORDS_H
#define KECCAK_WORDS_H

#include "bit_manipulation.h"
#include "bytes.h"

ALWAYS_INLINE uint32_t keccak_rol(uint32_t x, unsigned n) { return n ? ror(x, 32 - n) : x; }
ALWAYS_INLINE uint32_t keccak_andn(uint32_t a, uint32_t b) { return andn(a, b); }

/* Gathers the even bits in the low word and the odd bits in the high word. */
ALWAYS_INLINE uint64_t keccak_interleave(uint64_t lane) { return interleave_by_rotations(lane, 0); }

ALWAYS_INLINE uint64_t keccak_deinterleave(uint64_t halves) {
    return deinterleave_by_rotations(halves, 0);
}

#endif
