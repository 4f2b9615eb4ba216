/* The fast style: straight-line code, which moves whole words. */
#ifndef CIPHER_STYLE_H
#define CIPHER_STYLE_H

/* Ibex has no latency to hide, and GCC would stretch values over whole rounds and spill them. */
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns", "no-schedule-insns2")
#endif

#include "unaligned.h"

enum { IS_FAST = 1 };

#define UNROLL_IF_FAST _Pragma("GCC unroll 64")
#define INLINE_IF_FAST ALWAYS_INLINE

ALWAYS_INLINE uint32_t load_unaligned(const uint8_t *p) { return load_any_word(p); }
ALWAYS_INLINE void store_unaligned(uint8_t *p, uint32_t word) { store_any_word(p, word); }

#endif
