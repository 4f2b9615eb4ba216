ALWAYS_INLINE uint32_t repeated(uint32_t x) {
    const uint32_t bytes = x & LANE_BYTES;
    return bytes | bytes << 8;
}

#include "hight_rotations.h"
