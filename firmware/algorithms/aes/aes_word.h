/* What Zbkb does for AES in C. GCC 12 emits none of its instructions from plain C, whereas
 * with Zbb it makes rotations of the plain ones. */
#ifndef AES_WORD_H
#define AES_WORD_H

#include "aes_build.h"
#include "bytes.h"

#if AES_ZBKB
#include "zbkb.h"

#define aes_rotate_right ror

ALWAYS_INLINE uint32_t aes_join(uint32_t row0, uint32_t row1, uint32_t row2, uint32_t row3) {
    return pack(packh(row0, row1), packh(row2, row3));
}
#else
#define aes_rotate_right ror32

ALWAYS_INLINE uint32_t aes_join(uint32_t row0, uint32_t row1, uint32_t row2, uint32_t row3) {
    return row0 | row1 << 8 | row2 << 16 | row3 << 24;
}
#endif

/* Exchanges the bits of `mask` between two words. */
ALWAYS_INLINE void aes_swap(uint32_t *a, uint32_t *b, uint32_t mask) {
    const uint32_t difference = (*a ^ *b) & mask;
    *a ^= difference, *b ^= difference;
}

#endif
