/* What Zbkb does for the T-table. GCC 12 emits none of its instructions from plain C. */
#ifndef AES_WORD_H
#define AES_WORD_H

#include "bytes.h"

#ifdef __riscv_zbkb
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

#endif
