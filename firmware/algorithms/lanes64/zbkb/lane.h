/* Operations on a 64-bit lane with Zbkb. */
#ifndef LANE_H
#define LANE_H

#include "bytes.h"
#include "zbkb.h"

ALWAYS_INLINE uint64_t lane_ror(uint64_t x, unsigned n) { return n == 0 ? x : ror(x, n); }
ALWAYS_INLINE uint64_t lane_andn(uint64_t a, uint64_t b) { return andn(a, b); }

#endif
