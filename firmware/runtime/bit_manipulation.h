/* What Zbb and Zbkb have in common: rotations, andn, orn, xnor and rev8. HAS_ROTATIONS says whether
 * any part of the program has either, and C then gets that extension's header. */
#ifndef BIT_MANIPULATION_H
#define BIT_MANIPULATION_H

#ifdef __riscv_zbkb
#define HAS_ROTATIONS 1
#include "zbkb.h"
#elif defined(__riscv_zbb)
#define HAS_ROTATIONS 1
#include "zbb.h"
#else
#define HAS_ROTATIONS 0
#endif

/* Zbb has no zip, so it interleaves a 64-bit word by five exchanges of bits between its halves. The
 * high half is rotated left by an exchange's distance and stays so, which saves a shift in each.
 *
 * One exchange: rotates `high` right by `turn`, and swaps the bits that `mask` does not have. */
#ifdef __ASSEMBLER__
/* clang-format off */
.macro exchange_rotated low, high, source_low, source_high, turn, mask, scratch
    rori \high, \source_high, (\turn) & 31
    xor \scratch, \source_low, \high
    andn \scratch, \scratch, \mask
    xor \low, \source_low, \scratch
    xor \high, \high, \scratch
.endm
/* clang-format on */
#elif HAS_ROTATIONS && __riscv_xlen == 32

#include "bytes.h"

ALWAYS_INLINE uint64_t exchange_rotated(uint64_t halves, int turn, uint32_t mask) {
    const uint32_t low = (uint32_t)halves, high = ror((uint32_t)(halves >> 32), turn & 31);
    const uint32_t difference = andn(low ^ high, mask);
    return (uint64_t)(high ^ difference) << 32 | (low ^ difference);
}

ALWAYS_INLINE uint64_t rotate_high_half(uint64_t halves, int turn) {
    return (uint64_t)ror((uint32_t)(halves >> 32), turn & 31) << 32 | (uint32_t)halves;
}

/* The even bits in the low half, and in the high half the odd ones, rotated left. */
ALWAYS_INLINE uint64_t interleave_by_rotations(uint64_t word, int odd_rotation) {
    word = exchange_rotated(word, 0 - 16, 0x0000ffff);
    word = exchange_rotated(word, 16 - 8, 0x00ff00ff);
    word = exchange_rotated(word, 8 - 4, 0x0f0f0f0f);
    word = exchange_rotated(word, 4 - 2, 0x33333333);
    word = exchange_rotated(word, 2 - 1, 0x55555555);
    return rotate_high_half(word, 1 - odd_rotation);
}

ALWAYS_INLINE uint64_t deinterleave_by_rotations(uint64_t halves, int odd_rotation) {
    halves = exchange_rotated(halves, odd_rotation - 1, 0x55555555);
    halves = exchange_rotated(halves, 1 - 2, 0x33333333);
    halves = exchange_rotated(halves, 2 - 4, 0x0f0f0f0f);
    halves = exchange_rotated(halves, 4 - 8, 0x00ff00ff);
    halves = exchange_rotated(halves, 8 - 16, 0x0000ffff);
    return rotate_high_half(halves, 16);
}

#endif
#endif
