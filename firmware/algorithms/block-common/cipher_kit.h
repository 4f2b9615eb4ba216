/* What every cipher.h builds on, and the two functions that it defines. */
#ifndef CIPHER_KIT_H
#define CIPHER_KIT_H

#include "cipher_style.h"
#include "word_ops.h"

enum direction { FORWARD, INVERSE };

/* The direction is a constant, so each gets code of its own. */
ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction);
ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction);

ALWAYS_INLINE uint32_t load_unaligned_be(const uint8_t *p) { return swap_bytes(load_unaligned(p)); }

ALWAYS_INLINE void swap_words(uint32_t *a, uint32_t *b) {
    const uint32_t old = *a;
    *a = *b, *b = old;
}

/* Number the bits of high:low from 0 to 63. This trades bit 5 of each one's number for bit k.
 * A few such steps make any permutation that only reorders the bits of the numbers. */
ALWAYS_INLINE void trade_index_bit(uint32_t *low, uint32_t *high, unsigned k) {
    const unsigned distance = 1u << k;
    /* The positions in which bit k is 0: 0x55555555, 0x33333333 and so on. */
    const uint32_t mask = 0xffffffffu / ((1u << distance) + 1);
    const uint32_t difference = (*low >> distance ^ *high) & mask;
    *high ^= difference;
    *low ^= difference << distance;
}

#endif
