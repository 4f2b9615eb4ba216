/* Rotations and byte order with Zbkb or Zbb. */
#ifndef SHA2_BITS_H
#define SHA2_BITS_H

#include "bit_manipulation.h"
#include "sha2_halves.h"

ALWAYS_INLINE uint32_t gather32_be(const uint8_t *p) {
    if ((uintptr_t)p % 4 == 0) return rev8(*(const buffer_word *)p);
#ifdef __riscv_zbkb
    return pack(packh(p[3], p[2]), packh(p[1], p[0]));
#else
    return load32_be(p);
#endif
}

ALWAYS_INLINE uint32_t rotate32(uint32_t x, unsigned n) { return ror(x, n); }

/* The bits of a half that stay in that half when the 64-bit word is rotated right. */
ALWAYS_INLINE uint32_t staying(uint32_t half, unsigned n) {
    return n < 32 ? half >> n : half << (64 - n);
}

/* Opaque to GCC, which otherwise regroups the terms of mix64 and runs out of registers. */
ALWAYS_INLINE uint32_t xor3(uint32_t x, uint32_t y, uint32_t z) {
    x ^= y ^ z;
    __asm__("" : "+r"(x));
    return x;
}

/* The XOR of x rotated right by a, by b, and rotated or shifted by c.
 *
 * The low half of a 64-bit rotation is the 32-bit rotation of the high half, except for the bits
 * that stay, and XORing staying(high ^ low) replaces those. The high half takes the same
 * correction, so it is computed once: 18 instructions in all, where shifts take 20 or 22. */
ALWAYS_INLINE uint64_t mix64(uint64_t x, unsigned a, unsigned b, unsigned c,
                             enum third_term third) {
    const uint32_t h = high(x), l = low(x);
    const uint32_t both = h ^ l;
    const uint32_t correction = xor3(staying(both, a), staying(both, b), staying(both, c));
    return join(correction ^
                    xor3(ror(l, a % 32), ror(l, b % 32), third == SHIFT ? l >> c : ror(l, c % 32)),
                correction ^ xor3(ror(h, a % 32), ror(h, b % 32), ror(h, c % 32)));
}

#endif
