/* Bytes of a word as indices into a table. The addresses depend on the key. */
#ifndef AES_LOOKUP_H
#define AES_LOOKUP_H

#include "aes_tables.h"
#include "aes_word.h"
#ifdef __riscv_zba
#include "zba.h"
#endif

/* The entry of 2^scale bytes for one row of `column`. */
ALWAYS_INLINE const uint8_t *aes_entry(const void *table, uint32_t column, unsigned row,
                                       unsigned scale) {
#ifdef AES_SBOXADDR
    return sboxaddr(column, table, row, scale);
#elif defined(__riscv_zba)
    const uint32_t index = column >> 8 * row & 0xff;
    return scale ? (const uint8_t *)sh2add(index, (uintptr_t)table)
                 : (const uint8_t *)table + index;
#else
    /* One shift and one mask select the byte and scale it. */
    const uint32_t shifted = row ? column >> (8 * row - scale) : column << scale;
    return (const uint8_t *)table + (shifted & 0xffu << scale);
#endif
}

/* An S-box's values are bytes of their own at scale 0, and byte 1 of a T-table's entries at 2. */
ALWAYS_INLINE uint32_t aes_sub_byte(const void *table, unsigned scale, uint32_t w, unsigned row) {
    typedef struct {
        uint8_t twice, once;
    }
    __attribute__((may_alias)) multiples; /* by an index, GCC would spend a register on table + 1 */
    const uint8_t *const entry = aes_entry(table, w, row % 4, scale);
    return scale ? ((const multiples *)entry)->once : *entry;
}

/* Row r of the result comes from row r + `turn` of the r-th source. */
ALWAYS_INLINE uint32_t aes_look_up(const void *table, unsigned scale, uint32_t a, uint32_t b,
                                   uint32_t c, uint32_t d, unsigned turn) {
    return aes_join(aes_sub_byte(table, scale, a, turn), aes_sub_byte(table, scale, b, turn + 1),
                    aes_sub_byte(table, scale, c, turn + 2),
                    aes_sub_byte(table, scale, d, turn + 3));
}

/* The key expansion's S-box. */
#define AES_KEY_SBOX AES_INVERSE ? (const void *)aes_sbox : aes_tables, AES_INVERSE ? 0 : 2

ALWAYS_INLINE uint32_t aes_sub_word(uint32_t sum, uint32_t w) {
    return sum ^ aes_look_up(AES_KEY_SBOX, w, w, w, w, 0);
}

ALWAYS_INLINE uint32_t aes_sub_rot_word(uint32_t sum, uint32_t w) {
    return sum ^ aes_look_up(AES_KEY_SBOX, w, w, w, w, 1);
}

#endif
