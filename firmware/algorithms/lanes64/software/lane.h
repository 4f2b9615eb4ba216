/* Operations on a 64-bit lane in plain C. */
#ifndef LANE_H
#define LANE_H

#include "bytes.h"

ALWAYS_INLINE uint64_t lane_ror(uint64_t x, unsigned n) { return x >> n | x << (-n & 63); }
ALWAYS_INLINE uint64_t lane_andn(uint64_t a, uint64_t b) { return a & ~b; }

#endif
