/* The steps of an AES round, from a single 1 kB T-table.
 * The addresses that they read depend on the key. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes_lookup.h"

_Static_assert(AES_TABLES == 1, "these steps rotate the entries of one table");

/* A round takes 140 cycles, so the loop around it hardly counts. */
enum { AES_ROUNDS_PER_PASS = 1 };

/* sum ^ the entry for byte `byte` of `word`, as if that stood in `row`. */
ALWAYS_INLINE uint32_t aes_add_entry(uint32_t sum, uint32_t word, unsigned byte, unsigned row) {
    const uint32_t entry =
        *(const uint32_t *)(aes_entry(aes_tables, word, byte, 2) + AES_FIRST_TABLE);
    return sum ^ (row ? aes_rotate_right(entry, 32 - 8 * row) : entry);
}

ALWAYS_INLINE uint32_t aes_sub_mix(uint32_t sum, uint32_t column, unsigned row) {
    return aes_add_entry(sum, column, row, row);
}

ALWAYS_INLINE uint32_t aes_sub_column(uint32_t sum, uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t d) {
    return sum ^ aes_look_up(aes_tables, AES_SBOX_IN_TABLE ? 2 : 0, a, b, c, d, 0);
}

/* The forward S-box undoes the one in the table. */
ALWAYS_INLINE uint32_t aes_unmix_row(uint32_t sum, uint32_t w, unsigned row) {
    return aes_add_entry(sum, aes_sub_byte(aes_sbox, 0, w, row), 0, row);
}

ALWAYS_INLINE uint32_t aes_unmix(uint32_t w) {
    return aes_unmix_row(aes_unmix_row(aes_unmix_row(aes_unmix_row(0, w, 0), w, 1), w, 2), w, 3);
}

#include "aes_by_row.h"

#endif
