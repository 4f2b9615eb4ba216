/* Rotations and byte order with Zbkb. */
#ifndef SHA2_BITS_H
#define SHA2_BITS_H

#include "sha2_halves.h"
#include "zbkb.h"

ALWAYS_INLINE uint32_t gather32_be(const uint8_t *p) {
    if ((uintptr_t)p % 4 == 0) return high(rev8(*(const buffer_word *)p));
    return packw(packh(p[3], p[2]), packh(p[1], p[0]));
}

ALWAYS_INLINE uint64_t gather64_be(const uint8_t *p) {
    typedef uint64_t __attribute__((may_alias)) buffer_doubleword;
    if ((uintptr_t)p % 8 == 0) return rev8(*(const buffer_doubleword *)p);
    uint64_t x = 0;
    for (unsigned i = 0; i < 8; i++) x = x << 8 | p[i];
    return x;
}

ALWAYS_INLINE uint32_t rotate32(uint32_t x, unsigned n) { return rorw(x, n); }
ALWAYS_INLINE uint64_t rotate64(uint64_t x, unsigned n) { return ror(x, n); }

#include "sha2_mix64.h"

#endif
