/* The compact style: rolled loops, and portable C. */
#ifndef CIPHER_STYLE_H
#define CIPHER_STYLE_H

#include "bytes.h"

enum { IS_FAST = 0 };

#define UNROLL_IF_FAST _Pragma("GCC unroll 1")
#define INLINE_IF_FAST static __attribute__((noinline, unused))

INLINE_IF_FAST uint32_t load_unaligned(const uint8_t *p) { return load32_le(p); }

ALWAYS_INLINE void store_unaligned(uint8_t *p, uint32_t word) {
    p[0] = (uint8_t)word, p[1] = (uint8_t)(word >> 8);
    p[2] = (uint8_t)(word >> 16), p[3] = (uint8_t)(word >> 24);
}

#endif
