/* Between little-endian and big-endian words, with rev8 if any part of the program has it.
 * A variant that requires XGF128 may define SWAP_WITH_GREVIW. */
#ifndef BYTE_SWAP_H
#define BYTE_SWAP_H

#include "bit_manipulation.h"
#include "bytes.h"

#if HAS_ROTATIONS
ALWAYS_INLINE unsigned long swap_bytes(unsigned long x) { return rev8(x); }
ALWAYS_INLINE uint32_t swap_bytes32(uint32_t x) { return rev8(x) >> (__riscv_xlen - 32); }
#elif defined(SWAP_WITH_GREVIW)
#include "xgf128.h"

ALWAYS_INLINE uint32_t swap_bytes32(uint32_t x) { return greviw(x, 24); }
ALWAYS_INLINE unsigned long swap_bytes(unsigned long x) {
    return greviw(x, 24) << 32 | (uint32_t)greviw(x >> 32, 24);
}
#else
/* Exchanges each group of `bits` bits with its neighbour. The mask has the lower of each pair. */
ALWAYS_INLINE unsigned long swap_groups(unsigned long x, unsigned bits) {
    unsigned long mask = ~0ul / ((1ul << bits) + 1);
    /* GCC would know the whole for a byte swap, and call its library for one. */
    __asm__("" : "+r"(mask));
    return (x & mask) << bits | (x >> bits & mask);
}

ALWAYS_INLINE unsigned long swap_bytes(unsigned long x) {
    x = swap_groups(x, 8);
    if (__riscv_xlen == 64) x = swap_groups(x, 16);
    return x << __riscv_xlen / 2 | x >> __riscv_xlen / 2;
}

ALWAYS_INLINE uint32_t swap_bytes32(uint32_t x) { return ror32(swap_groups(x, 8), 16); }
#endif

#endif
