/* The fast style: straight-line code, for a core that loads and stores words at any alignment. */
#ifndef CIPHER_STYLE_H
#define CIPHER_STYLE_H

/* Ibex has no latency to hide, and GCC would stretch values over whole rounds and spill them. */
#pragma GCC optimize("no-schedule-insns", "no-schedule-insns2")

#include "bytes.h"

enum { IS_FAST = 1 };

#define UNROLL_IF_FAST _Pragma("GCC unroll 64")
#define INLINE_IF_FAST ALWAYS_INLINE

/* GCC would split it into bytes. */
ALWAYS_INLINE uint32_t load_unaligned(const uint8_t *p) {
    uint32_t word;
    __asm__("lw %0, %1" : "=r"(word) : "m"(*(const uint8_t (*)[4])p));
    return word;
}

ALWAYS_INLINE void store_unaligned(uint8_t *p, uint32_t word) {
    __asm__("sw %1, %0" : "=m"(*(uint8_t (*)[4])p) : "r"(word));
}

#endif
