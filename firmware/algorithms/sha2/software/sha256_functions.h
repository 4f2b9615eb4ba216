/* FIPS 180-4, equations 4.4 to 4.7, in base instructions. */
#ifndef SHA256_FUNCTIONS_H
#define SHA256_FUNCTIONS_H

#include "bytes.h"

ALWAYS_INLINE uint32_t sha256sum0(uint32_t x) { return ror32(x, 2) ^ ror32(x, 13) ^ ror32(x, 22); }
ALWAYS_INLINE uint32_t sha256sum1(uint32_t x) { return ror32(x, 6) ^ ror32(x, 11) ^ ror32(x, 25); }
ALWAYS_INLINE uint32_t sha256sig0(uint32_t x) { return ror32(x, 7) ^ ror32(x, 18) ^ x >> 3; }
ALWAYS_INLINE uint32_t sha256sig1(uint32_t x) { return ror32(x, 17) ^ ror32(x, 19) ^ x >> 10; }

#endif
