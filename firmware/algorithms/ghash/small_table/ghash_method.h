/* Horner's rule over four bits at a time, with a table of H times each such polynomial: Shoup's
 * method. The addresses that it reads depend on the key and the data. */
#include "big_endian.h"

/* Entry 8 is H, entry 4 is H x, and so on. */
ALWAYS_INLINE void prepare(ghash_key *key, ghash_element h, size_t bytes) {
    (void)bytes;
    ghash_element *const table = key->elements;
    EACH_WORD(i) table->words[i] = 0;
    for (unsigned bit = 8; bit != 0; bit /= 2, h = times_x(h)) {
        for (ghash_element *known = table; known != table + 16; known += 2 * bit) {
            EACH_WORD(i) known[bit].words[i] = known->words[i] ^ h.words[i];
        }
    }
}

ALWAYS_INLINE ghash_element times_h(const ghash_key *key, ghash_element x) {
    ghash_element z = {0};
    const ghash_word *word = x.words + GHASH_WORDS;
    do {
        ghash_word bits = *--word;
        for (unsigned left = GHASH_WORD_BITS / 4; left != 0; left--, bits >>= 4) {
            const ghash_word carry = z.words[GHASH_WORDS - 1] << (GHASH_WORD_BITS - 4);
            shift_right(z.words, GHASH_WORDS, 4);
            z.words[0] ^= times_r_lower(carry);
            z = plus(z, &key->elements[bits % 16]);
        }
    } while (word != x.words);
    return z;
}
