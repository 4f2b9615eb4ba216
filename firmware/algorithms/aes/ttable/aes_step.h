/* One byte's share of an AES round, from a single 1 kB T-table.
 * The addresses that it reads depend on the key. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes.h"
#include "bytes.h"

extern const uint32_t aes_table[256];

/* Selects the byte and scales it by 4 with one shift and one mask. */
ALWAYS_INLINE const uint8_t *aes_entry(uint32_t column, unsigned row) {
    return (const uint8_t *)aes_table + ((row ? column >> (8 * row - 2) : column << 2) & 0x3fc);
}

/* sum ^ SubBytes of one row of `column`. Byte 1 of an entry is the S-box value itself. */
ALWAYS_INLINE uint32_t aes_sub(uint32_t sum, uint32_t column, unsigned row) {
    return sum ^ (uint32_t)aes_entry(column, row)[1] << 8 * row;
}

/* sum ^ MixColumns of that. */
ALWAYS_INLINE uint32_t aes_sub_mix(uint32_t sum, uint32_t column, unsigned row) {
    return sum ^ rol32(*(const uint32_t *)aes_entry(column, row), 8 * row);
}

#endif
