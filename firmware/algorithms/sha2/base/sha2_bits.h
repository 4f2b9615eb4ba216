/* Rotations and byte order in base instructions. */
#ifndef SHA2_BITS_H
#define SHA2_BITS_H

#include "sha2_halves.h"

ALWAYS_INLINE uint32_t gather32_be(const uint8_t *p) { return load32_be(p); }
ALWAYS_INLINE uint32_t rotate32(uint32_t x, unsigned n) { return ror32(x, n); }

/* One half of a 64-bit rotation, from the same half of the operand and the other. */
ALWAYS_INLINE uint32_t rotated_half(uint32_t same, uint32_t other, unsigned n) {
    return n < 32 ? same >> n ^ other << (32 - n) : other >> (n - 32) ^ same << (64 - n);
}

/* The XOR of x rotated right by a, by b, and rotated or shifted by c. */
ALWAYS_INLINE uint64_t mix64(uint64_t x, unsigned a, unsigned b, unsigned c,
                             enum third_term third) {
    const uint32_t h = high(x), l = low(x);
    return join(rotated_half(h, l, a) ^ rotated_half(h, l, b) ^
                    rotated_half(h, third == SHIFT ? 0 : l, c),
                rotated_half(l, h, a) ^ rotated_half(l, h, b) ^ rotated_half(l, h, c));
}

#endif
