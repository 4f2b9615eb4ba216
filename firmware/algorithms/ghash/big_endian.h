/* Elements as the standard writes them: x^0 is the highest bit of word 0, so that a shift to the
 * right multiplies by x. */
#ifndef BIG_ENDIAN_H
#define BIG_ENDIAN_H

#include "byte_swap.h"
#include "ghash.h"

/* x^128 = 1 + x + x^2 + x^7: the block R of section 6.3. */
#define GHASH_R (0xe1ul << (GHASH_WORD_BITS - 8))

ALWAYS_INLINE ghash_word convert(ghash_word word) { return swap_bytes(word); }

/* All ones if the word's highest bit is set, and otherwise zero. */
ALWAYS_INLINE ghash_word highest_bit_mask(ghash_word word) {
    return (long)word >> (GHASH_WORD_BITS - 1);
}

ALWAYS_INLINE ghash_element plus(ghash_element a, const ghash_element *b) {
    EACH_WORD(i) a.words[i] ^= b->words[i];
    return a;
}

/* Multiplies a polynomial by x^n, for 0 < n < GHASH_WORD_BITS, and drops what does not fit. */
ALWAYS_INLINE void shift_right(ghash_word *words, unsigned count, unsigned n) {
    UNROLLED for (unsigned i = count - 1; i != 0; i--) {
        words[i] = words[i] >> n | words[i - 1] << (GHASH_WORD_BITS - n);
    }
    words[0] >>= n;
}

/* The two words of w R. The second is zero if the lowest 7 bits of w are. */
ALWAYS_INLINE ghash_word times_r_lower(ghash_word w) { return w ^ w >> 1 ^ w >> 2 ^ w >> 7; }
ALWAYS_INLINE ghash_word times_r_upper(ghash_word w) {
    return w << (GHASH_WORD_BITS - 1) ^ w << (GHASH_WORD_BITS - 2) ^ w << (GHASH_WORD_BITS - 7);
}

ALWAYS_INLINE ghash_element times_x(ghash_element v) {
    const ghash_word carry = -(v.words[GHASH_WORDS - 1] & 1) & GHASH_R;
    shift_right(v.words, GHASH_WORDS, 1);
    v.words[0] ^= carry;
    return v;
}

#endif
