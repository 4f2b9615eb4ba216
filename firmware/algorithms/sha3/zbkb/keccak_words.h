/* Keccak's operations on words, for C with Zbkb. */
#ifndef KECCAK_WORDS_H
#define KECCAK_WORDS_H

#include "bytes.h"
#include "zbkb.h"

ALWAYS_INLINE uint32_t keccak_rol(uint32_t x, unsigned n) { return n ? ror(x, 32 - n) : x; }
ALWAYS_INLINE uint32_t keccak_andn(uint32_t a, uint32_t b) { return andn(a, b); }

/* Gathers the even bits in the low word and the odd bits in the high word. */
ALWAYS_INLINE uint64_t keccak_interleave(uint64_t lane) {
    const uint32_t low = unzip((uint32_t)lane), high = unzip((uint32_t)(lane >> 32));
    return (uint64_t)pack(low >> 16, high >> 16) << 32 | pack(low, high);
}

ALWAYS_INLINE uint64_t keccak_deinterleave(uint64_t halves) {
    const uint32_t even = (uint32_t)halves, odd = (uint32_t)(halves >> 32);
    return (uint64_t)zip(pack(even >> 16, odd >> 16)) << 32 | zip(pack(even, odd));
}

#endif
