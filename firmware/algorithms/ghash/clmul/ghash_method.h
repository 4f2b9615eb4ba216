/* Carry-less multiplication. ghash_reduction.h chooses the order of bits, and supplies:
 *   convert(word)             as ghash.c needs it
 *   lower(a, b), upper(a, b)  the words of a b with the lower and with the higher powers of x
 *   adjusted(h)               what these must multiply by, to multiply by h
 *   fold(z, i)                moves z[i] x^128 into the words GHASH_WORDS and one less before it
 * ghash_product.h supplies:
 *   prepare_factor(key, h)    fills the key's words
 *   product(z, key, x)        the PRODUCT_WORDS words of x h, given z all zero
 */
#include "ghash_reduction.h"

/* z += a b, for one word a and an element's worth of words b. */
ALWAYS_INLINE void add_row(ghash_word *z, ghash_word a, const ghash_word *b) {
    EACH_WORD(i) {
        z[i] ^= lower(a, b[i]), z[i + 1] ^= upper(a, b[i]);
        SETTLE(z[i]);
        SETTLE(z[i + 1]);
    }
}

/* Multiplies z, of GHASH_WORDS words and room for one more, by one word's powers of x. */
ALWAYS_INLINE void move_up(ghash_word *z) {
    UNROLLED for (unsigned i = GHASH_WORDS; i != 0; i--) z[i] = z[i - 1];
    z[0] = 0;
}

#include "ghash_product.h"

ALWAYS_INLINE void prepare(ghash_key *key, ghash_element h, size_t bytes) {
    (void)bytes;
    prepare_factor(key->words, adjusted(h).words);
}

ALWAYS_INLINE ghash_element times_h(const ghash_key *key, ghash_element x) {
    ghash_word z[2 * GHASH_WORDS];
    UNROLLED for (unsigned i = 0; i != 2 * GHASH_WORDS; i++) z[i] = 0;
    product(z, key->words, x.words);
    UNROLLED for (unsigned i = PRODUCT_WORDS - 1; i >= GHASH_WORDS; i--) fold(z, i);
    EACH_WORD(i) x.words[i] = z[i];
    return x;
}
