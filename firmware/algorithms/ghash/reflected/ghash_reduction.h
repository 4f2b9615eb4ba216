/* Without Zbkb, reversing bytes is cheaper than reversing bits, so the bits stay reflected. The two
 * halves of a carry-less product then change places, and it comes out multiplied by x. */
#include "big_endian.h"
#include "zbkc.h"

/* (R - 1) / x = 1 + x + x^6. */
#define R_OVER_X (GHASH_R << 1)

ALWAYS_INLINE ghash_word lower(ghash_word a, ghash_word b) { return clmulh(a, b); }
ALWAYS_INLINE ghash_word upper(ghash_word a, ghash_word b) { return clmul(a, b); }

/* h / x, where 1 / x = 1 + x + x^6 + x^127. */
ALWAYS_INLINE ghash_element adjusted(ghash_element h) {
    ghash_element quotient;
    EACH_WORD(i) {
        const ghash_word next = h.words[(i + 1) % GHASH_WORDS];
        quotient.words[i] = h.words[i] << 1 | next >> (GHASH_WORD_BITS - 1);
    }
    quotient.words[0] ^= highest_bit_mask(h.words[0]) & R_OVER_X;
    return quotient;
}

ALWAYS_INLINE void fold(ghash_word *z, unsigned i) {
    z[i - GHASH_WORDS] ^= z[i] ^ lower(z[i], R_OVER_X);
    z[i - GHASH_WORDS + 1] ^= upper(z[i], R_OVER_X);
}
