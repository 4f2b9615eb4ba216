/* The bit-interleaved layout: the low half of a lane has the even bits of its word and the high
 * half the odd ones, so that rotating the word is rotating each half.
 *
 * The odd bits are kept rotated left by 4. That makes one half of a rotation by 7 free, which the
 * linear layer has twice; unrotated, it would be the rotation by 1, which it has once. */
#ifndef ASCON_LANE_H
#define ASCON_LANE_H

#define ASCON_INTERLEAVED 1
#define ASCON_ODD_ROTATION 4

#ifndef __ASSEMBLER__
#include "bit_manipulation.h"
#include "bytes.h"

#if HAS_ROTATIONS && !defined(__riscv_zbkb)
ALWAYS_INLINE uint64_t ascon_to_lane(uint64_t word) {
    return interleave_by_rotations(word, ASCON_ODD_ROTATION);
}

ALWAYS_INLINE uint64_t ascon_from_lane(uint64_t lane) {
    return deinterleave_by_rotations(lane, ASCON_ODD_ROTATION);
}
#else

#ifndef __riscv_zbkb
ALWAYS_INLINE uint32_t ror(uint32_t x, unsigned amount) { return ror32(x, amount); }
ALWAYS_INLINE uint32_t pack(uint32_t low, uint32_t high) { return (low & 0xffff) | high << 16; }

/* Exchanges the bits in `mask` with those `distance` above them. */
ALWAYS_INLINE uint32_t exchange_bits(uint32_t x, uint32_t mask, unsigned distance) {
    const uint32_t difference = (x ^ x >> distance) & mask;
    return x ^ difference ^ difference << distance;
}

ALWAYS_INLINE uint32_t unzip(uint32_t x) {
    x = exchange_bits(exchange_bits(x, 0x22222222, 1), 0x0c0c0c0c, 2);
    return exchange_bits(exchange_bits(x, 0x00f000f0, 4), 0x0000ff00, 8);
}

ALWAYS_INLINE uint32_t zip(uint32_t x) {
    x = exchange_bits(exchange_bits(x, 0x0000ff00, 8), 0x00f000f0, 4);
    return exchange_bits(exchange_bits(x, 0x0c0c0c0c, 2), 0x22222222, 1);
}
#endif

ALWAYS_INLINE uint64_t ascon_to_lane(uint64_t word) {
    const uint32_t low = unzip(word), high = unzip(word >> 32);
    const uint32_t odd = ror(pack(low >> 16, high >> 16), 32 - ASCON_ODD_ROTATION);
    return (uint64_t)odd << 32 | pack(low, high);
}

ALWAYS_INLINE uint64_t ascon_from_lane(uint64_t lane) {
    const uint32_t even = lane, odd = ror(lane >> 32, ASCON_ODD_ROTATION);
    return (uint64_t)zip(pack(even >> 16, odd >> 16)) << 32 | zip(pack(even, odd));
}
#endif
#endif

#endif
