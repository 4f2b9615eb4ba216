/* P0 and P1 (section 4.4) from rotations. */
#include "word_ops.h"

ALWAYS_INLINE uint32_t p0(uint32_t x) { return x ^ rotate_left(x, 9) ^ rotate_left(x, 17); }
ALWAYS_INLINE uint32_t p1(uint32_t x) { return x ^ rotate_left(x, 15) ^ rotate_left(x, 23); }
