/* The functions of software/lanes.h with XKyber. Every lane is below q. */
#ifndef KYBER_LANES_H
#define KYBER_LANES_H

#include "bytes.h"
#include "parameters.h"
#include "xkyber.h"

#define POLY_BOUND(multiple) KYBER_Q

typedef uint16_t twiddle;
#define TWIDDLE(z) (z)

ALWAYS_INLINE uint32_t twiddle_negate(uint32_t z) { return kybersub(0, z); }

ALWAYS_INLINE uint32_t lanes_times(uint32_t x, uint32_t z) {
    return kybermul(x, z) | kybermul(x >> 16, z) << 16;
}

ALWAYS_INLINE uint32_t lanes_reduce(uint32_t x) { return x; }

/* 12 bits may be no operand, but their top bit and the other eleven each are one. */
ALWAYS_INLINE uint32_t lanes_from_12_bits(uint32_t x) {
    const uint32_t top = x & IN_BOTH_LANES(0x800);
    return kyberadd(x ^ top, top);
}

ALWAYS_INLINE uint32_t lanes_add(uint32_t a, uint32_t b) { return kyberadd(a, b); }

ALWAYS_INLINE uint32_t lanes_subtract(uint32_t a, uint32_t b, unsigned multiple) {
    (void)multiple;
    return kybersub(a, b);
}

ALWAYS_INLINE uint32_t lanes_trim(uint32_t x) { return x; }

/* By Karatsuba's method, as an addition is quicker than a product. */
ALWAYS_INLINE uint32_t lanes_multiply(uint32_t a, uint32_t b, uint32_t gamma) {
    const uint32_t low = kybermul(a, b), high = kybermul(a >> 16, b >> 16);
    const uint32_t all = kybermul(kyberadd(a, a >> 16), kyberadd(b, b >> 16));
    return kyberadd(low, kybermul(high, gamma)) | kybersub(kybersub(all, low), high) << 16;
}

ALWAYS_INLINE uint32_t lane_compress(uint32_t x, unsigned bits) { return kybercompress(x, bits); }

ALWAYS_INLINE uint32_t cbd_prepare(uint32_t bits, unsigned eta) {
    (void)eta;
    return bits;
}

ALWAYS_INLINE uint32_t cbd_lanes(uint32_t prepared, unsigned eta) {
    return eta == 2 ? kybercbd2(prepared) : kybercbd3(prepared);
}

#endif
