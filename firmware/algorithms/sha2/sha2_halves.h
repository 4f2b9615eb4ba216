/* A 64-bit word as the two registers that hold it. */
#ifndef SHA2_HALVES_H
#define SHA2_HALVES_H

#include "bytes.h"

/* What the third term of a sigma function does. The other two rotate. */
enum third_term { ROTATE, SHIFT };

ALWAYS_INLINE uint32_t high(uint64_t x) { return (uint32_t)(x >> 32); }
ALWAYS_INLINE uint32_t low(uint64_t x) { return (uint32_t)x; }
ALWAYS_INLINE uint64_t join(uint32_t upper, uint32_t lower) {
    return (uint64_t)upper << 32 | lower;
}

#endif
