/* Keccak's operations on words, for C with XSHA3. */
#ifndef KECCAK_WORDS_H
#define KECCAK_WORDS_H

#include "bytes.h"
#include "xsha3.h"

#define KECCAK_FUSED_STEPS 1
#define keccak_xor3 sha3_xor3
#define keccak_xor_rol1 sha3_rax1
#define keccak_rol_xor(a, b, n) sha3_xar(a, b, 32 - (n))
#define keccak_xor_andn sha3_bcax

/* Gathers the even bits in the low word and the odd bits in the high word. */
ALWAYS_INLINE uint64_t keccak_interleave(uint64_t lane) {
    const uint32_t low = (uint32_t)lane, high = (uint32_t)(lane >> 32);
    return (uint64_t)sha3_odd(low, high) << 32 | sha3_even(low, high);
}

ALWAYS_INLINE uint64_t keccak_deinterleave(uint64_t halves) {
    const uint32_t even = (uint32_t)halves, odd = (uint32_t)(halves >> 32);
    return (uint64_t)sha3_ziph(even, odd) << 32 | sha3_zipl(even, odd);
}

#endif
