/* FIPS 180-4, equations 4.4 to 4.7 and 4.10 to 4.13, from rotations and shifts. */
#ifndef SHA2_SIGMA_H
#define SHA2_SIGMA_H

#include "sha2_word.h"

#if SHA2_WORD_BITS == 32

ALWAYS_INLINE word sum0(word x) { return rotate32(x, 2) ^ rotate32(x, 13) ^ rotate32(x, 22); }
ALWAYS_INLINE word sum1(word x) { return rotate32(x, 6) ^ rotate32(x, 11) ^ rotate32(x, 25); }
ALWAYS_INLINE word sig0(word x) { return rotate32(x, 7) ^ rotate32(x, 18) ^ x >> 3; }
ALWAYS_INLINE word sig1(word x) { return rotate32(x, 17) ^ rotate32(x, 19) ^ x >> 10; }

#else

ALWAYS_INLINE word sum0(word x) { return mix64(x, 28, 34, 39, ROTATE); }
ALWAYS_INLINE word sum1(word x) { return mix64(x, 14, 18, 41, ROTATE); }
ALWAYS_INLINE word sig0(word x) { return mix64(x, 1, 8, 7, SHIFT); }
ALWAYS_INLINE word sig1(word x) { return mix64(x, 19, 61, 6, SHIFT); }

#endif

#endif
