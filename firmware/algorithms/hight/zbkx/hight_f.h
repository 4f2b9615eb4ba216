#include "zbkx.h"

ALWAYS_INLINE uint32_t repeated(uint32_t x) { return xperm8(x, 0x02020000); }

#include "hight_rotations.h"
