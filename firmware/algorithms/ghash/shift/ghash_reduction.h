/* Reduction by a shift for each term of x^128 = 1 + x + x^2 + x^7. */
#include "ascending.h"

ALWAYS_INLINE void fold(ghash_word *z, unsigned i) {
    const ghash_word w = z[i];
    z[i - GHASH_WORDS] ^= w ^ w << 1 ^ w << 2 ^ w << 7;
    z[i - GHASH_WORDS + 1] ^= w >> (GHASH_WORD_BITS - 2) ^ w >> (GHASH_WORD_BITS - 7);
    /* A product's degree is at most 254, so its last word has no highest bit. */
    if (i != 2 * GHASH_WORDS - 1) z[i - GHASH_WORDS + 1] ^= w >> (GHASH_WORD_BITS - 1);
}
