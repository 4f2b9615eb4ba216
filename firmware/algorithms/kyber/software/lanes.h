/* Arithmetic modulo q on the two 16-bit lanes of a word, for C on the base ISA. Lanes are never
 * negative, so a plain addition serves both. */
#ifndef KYBER_LANES_H
#define KYBER_LANES_H

#include "bytes.h"
#include "parameters.h"

#define POLY_BOUND(multiple) ((multiple) * KYBER_Q)

/* A constant z is kept as the fraction z / q, in 32 bits and rounded up. */
typedef uint32_t twiddle;
#define TWIDDLE(z) (twiddle)((((uint64_t)(z) << 32) + KYBER_Q - 1) / KYBER_Q)

ALWAYS_INLINE twiddle twiddle_negate(twiddle z) { return 1 - z; }

ALWAYS_INLINE uint32_t multiply_high(uint32_t a, uint32_t b) { return (uint64_t)a * b >> 32; }

/* Keeps GCC from turning a product by the constant into shifts and additions, which are slower. */
ALWAYS_INLINE uint32_t opaque(uint32_t constant) {
    __asm__("" : "+r"(constant));
    return constant;
}

/* Plantard's multiplication, in its unsigned form. The low word of x times z / q is the fraction
 * (xz mod q) / q, too large by less than x / 2^32. So for x below 2^32 / q, q times that fraction
 * rounds down to exactly xz mod q. */
ALWAYS_INLINE uint32_t lane_times(uint32_t x, twiddle z) { return multiply_high(x * z, KYBER_Q); }

/* From any lanes to below q. */
ALWAYS_INLINE uint32_t lanes_times(uint32_t x, twiddle z) {
    return lane_times(x & 0xffff, z) | lane_times(x >> 16, z) << 16;
}

ALWAYS_INLINE uint32_t lanes_reduce(uint32_t x) { return lanes_times(x, opaque(TWIDDLE(1))); }

/* Any 12 bits are a lane as they are. */
ALWAYS_INLINE uint32_t lanes_from_12_bits(uint32_t x) { return x; }

ALWAYS_INLINE uint32_t lanes_add(uint32_t a, uint32_t b) { return a + b; }

/* b is below `multiple` times q, by which the bound grows. */
ALWAYS_INLINE uint32_t lanes_subtract(uint32_t a, uint32_t b, unsigned multiple) {
    return a - b + IN_BOTH_LANES(multiple * KYBER_Q);
}

/* Takes off q for each 4096. From below 16q to at most 4095 + 12 (4096 - q), which is below 4q. */
ALWAYS_INLINE uint32_t lanes_trim(uint32_t x) {
    return x - (x >> 12 & IN_BOTH_LANES(15)) * opaque(KYBER_Q);
}

/* Barrett's reduction, from any two words to lanes below 2q. The remainders fit their lanes, so
 * whatever spills over on the way cancels, and one product by q serves both. */
ALWAYS_INLINE uint32_t lanes_from_words(uint32_t low, uint32_t high) {
    const uint32_t reciprocal = TWIDDLE(1) - 1;
    const uint32_t quotients =
        multiply_high(low, reciprocal) + (multiply_high(high, reciprocal) << 16);
    return low + (high << 16) - quotients * opaque(KYBER_Q);
}

/* FIPS 203, algorithm 12. */
ALWAYS_INLINE uint32_t lanes_multiply(uint32_t a, uint32_t b, twiddle gamma) {
    const uint32_t a0 = a & 0xffff, a1 = a >> 16, b0 = b & 0xffff, b1 = b >> 16;
    return lanes_from_words(a0 * b0 + a1 * lane_times(b1, gamma), a0 * b1 + a1 * b0);
}

/* Compress_d of the low lane. With 2^43 / q rounded up, `scaled` is exactly x 2^12 / q rounded
 * down, since 2x is below 2^32 / q. */
ALWAYS_INLINE uint32_t lane_compress(uint32_t x, unsigned bits) {
    const uint32_t scaled = multiply_high(2 * (x & 0xffff), TWIDDLE(1 << 11));
    return (scaled + (2048 >> bits)) << 20 >> (32 - bits);
}

/* Turns each field of 2 eta random bits into its sample plus eta. */
ALWAYS_INLINE uint32_t cbd_prepare(uint32_t bits, unsigned eta) {
    const uint32_t halves = eta == 2 ? 0x5555 : 0x249249, fields = eta == 2 ? 0x1111 : 0x041041;
    const uint32_t ones =
        (bits & halves) + (bits >> 1 & halves) + (eta == 3) * (bits >> 2 & halves);
    return (ones & 3 * fields) + eta * fields - (ones >> eta & 3 * fields);
}

/* The samples of the two lowest fields. */
ALWAYS_INLINE uint32_t cbd_lanes(uint32_t prepared, unsigned eta) {
    const uint32_t lanes = (prepared & 7) | (prepared << (16 - 2 * eta) & 7 << 16);
    return lanes + IN_BOTH_LANES(KYBER_Q - eta);
}

#endif
