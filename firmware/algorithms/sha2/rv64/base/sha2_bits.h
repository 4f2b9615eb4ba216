/* Rotations and byte order in base instructions. */
#ifndef SHA2_BITS_H
#define SHA2_BITS_H

#include "sha2_halves.h"

ALWAYS_INLINE uint32_t gather32_be(const uint8_t *p) { return load32_be(p); }

ALWAYS_INLINE uint64_t gather64_be(const uint8_t *p) {
    return join(load32_be(p), load32_be(p + 4));
}

/* With x in both halves of a register, one shift rotates it. GCC doubles x once for a sigma. */
ALWAYS_INLINE uint32_t rotate32(uint32_t x, unsigned n) { return low(join(x, x) >> n); }
ALWAYS_INLINE uint64_t rotate64(uint64_t x, unsigned n) { return x >> n | x << (64 - n); }

#include "sha2_mix64.h"

#endif
