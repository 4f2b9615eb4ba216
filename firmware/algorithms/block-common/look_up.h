/* Table look-ups by one byte of a word. Their addresses depend on secrets. */
#ifndef LOOK_UP_H
#define LOOK_UP_H

#include "entry_address.h"
#include "opaque.h"

/* A load reaches 2 kB to either side of its register, so one register serves 4 kB of tables. */
typedef struct {
    const uint8_t *middle;
} table_base;

enum { TABLE_REACH = 2048 };

/* Call it once in a function. GCC would otherwise form the address again for each look-up. */
ALWAYS_INLINE table_base base_of(const void *tables) {
    return (table_base){OPAQUE((const uint8_t *)((uintptr_t)tables + TABLE_REACH))};
}

/* In the table that starts `start` bytes into the tables. */
ALWAYS_INLINE const void *entry_of(table_base base, int start, uint32_t word, unsigned byte,
                                   unsigned shift) {
    return entry_address(base.middle, word, byte, shift) + (start - TABLE_REACH);
}

/* In one of up to four tables of 256 words. */
ALWAYS_INLINE uint32_t word_entry(table_base base, int table, uint32_t word, unsigned byte) {
    return *(const uint32_t *)entry_of(base, 1024 * table, word, byte, 2);
}

/* In one of several tables of 256 bytes. */
ALWAYS_INLINE uint32_t byte_entry(table_base base, int table, uint32_t word, unsigned byte) {
    return *(const uint8_t *)entry_of(base, 256 * table, word, byte, 0);
}

/* By an index that the caller has worked out, and scaled to bytes. */
ALWAYS_INLINE const void *entry_at(table_base base, int start, uint32_t offset) {
    return OPAQUE(base.middle + offset) + (start - TABLE_REACH);
}

#endif
