/* The steps of an AES round, from a single 1 kB T-table.
 * The addresses that they read depend on the key. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes_word.h"

/* A round takes 140 cycles, so the loop around it hardly counts. */
enum { AES_ROUNDS_PER_PASS = 1 };

extern const uint32_t aes_table[256];

/* Selects the byte and scales it by 4 with one shift and one mask. */
ALWAYS_INLINE const uint8_t *aes_entry(uint32_t column, unsigned row) {
    return (const uint8_t *)aes_table + ((row ? column >> (8 * row - 2) : column << 2) & 0x3fc);
}

/* sum ^ MixColumns of SubBytes of one row of `column`. */
ALWAYS_INLINE uint32_t aes_sub_mix(uint32_t sum, uint32_t column, unsigned row) {
    const uint32_t entry = *(const uint32_t *)aes_entry(column, row);
    return sum ^ (row ? aes_rotate_right(entry, 32 - 8 * row) : entry);
}

/* sum ^ SubBytes of row 0 of a, row 1 of b, and so on. Byte 1 of an entry is the S-box value. */
ALWAYS_INLINE uint32_t aes_sub_column(uint32_t sum, uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t d) {
    return sum ^
           aes_join(aes_entry(a, 0)[1], aes_entry(b, 1)[1], aes_entry(c, 2)[1], aes_entry(d, 3)[1]);
}

/* sum ^ SubWord(RotWord(w)) */
ALWAYS_INLINE uint32_t aes_sub_rot_word(uint32_t sum, uint32_t w) {
    return sum ^
           aes_join(aes_entry(w, 1)[1], aes_entry(w, 2)[1], aes_entry(w, 3)[1], aes_entry(w, 0)[1]);
}

#endif
