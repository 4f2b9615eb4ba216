/* A table of H times each byte, used as a comb: bytes at the same place in their words share one
 * shift, and the product is reduced once. The addresses that it reads depend on the key and data.
 *
 * For a short input, only the 31 entries in which a nibble is zero are filled, and a byte takes two
 * of them. */
#include <stdbool.h>

#include "big_endian.h"

/* Where the other 225 entries cost as many cycles as they save, as measured on each core. */
enum { BREAK_EVEN_BLOCKS = GHASH_WORD_BITS == 32 ? 11 : 9 };

/* The word after the table, which says whether all of it is filled. */
enum { IS_WHOLE = 256 * GHASH_WORDS };

/* table[stride n] = sum + the terms that the bits of n pick, for 0 < n < 16. The order is a Gray
 * code's, so that each entry takes one addition. */
ALWAYS_INLINE void fill(ghash_element *table, unsigned stride, ghash_element sum,
                        const ghash_element terms[4]) {
    UNROLLED for (unsigned n = 1; n != 16; n++) {
        sum = plus(sum, &terms[n & 1 ? 0 : n & 2 ? 1 : n & 4 ? 2 : 3]);
        EACH_WORD(i) {
            SETTLE(sum.words[i]);
            table[stride * (n ^ n >> 1)].words[i] = sum.words[i];
        }
    }
}

/* The multiples of h by x^3, x^2, x and 1: those for the bits of a nibble, from the lowest. */
ALWAYS_INLINE void nibble_terms(ghash_element terms[4], ghash_element h) {
    terms[3] = h;
    UNROLLED for (unsigned i = 3; i != 0; i--) terms[i - 1] = times_x(terms[i]);
}

ALWAYS_INLINE void prepare(ghash_key *key, ghash_element h, size_t bytes) {
    const bool whole = bytes > BREAK_EVEN_BLOCKS * GHASH_BLOCK_BYTES;
    key->words[IS_WHOLE] = whole;
    ghash_element terms[4], *row = key->elements, *const end = row + (whole ? 256 : 16);
    EACH_WORD(i) row->words[i] = 0;
    nibble_terms(terms, h);
    fill(row, 16, (ghash_element){0}, terms);
    nibble_terms(terms, times_x(terms[0]));
    do {
        fill(row, 1, *row, terms);
    } while ((row += 16) != end);
}

/* z += the entry for those bits of a word's byte that are in `mask`. Byte 0 is the lowest. */
ALWAYS_INLINE void add_entry(ghash_word *z, const ghash_key *key, ghash_word word, unsigned byte,
                             unsigned mask) {
    const ghash_word offset = (byte ? word >> (8 * byte - 4) : word << 4) & mask << 4;
    const ghash_element *const entry = (const void *)((const char *)key + offset);
    EACH_WORD(i) z[i] ^= entry->words[i];
}

/* The product, before its reduction. */
ALWAYS_INLINE void comb(ghash_word z[2 * GHASH_WORDS], const ghash_key *key, ghash_element x,
                        bool whole) {
    UNROLLED for (unsigned i = 0; i != 2 * GHASH_WORDS; i++) z[i] = 0;
    UNROLLED for (unsigned byte = 0; byte != sizeof(ghash_word); byte++) {
        shift_right(z, 2 * GHASH_WORDS, 8);
        EACH_WORD(j) {
            add_entry(z + j, key, x.words[j], byte, whole ? 0xff : 0x0f);
            if (!whole) add_entry(z + j, key, x.words[j], byte, 0xf0);
            EACH_WORD(i) SETTLE(z[j + i]);
        }
    }
}

ALWAYS_INLINE ghash_element times_h(const ghash_key *key, ghash_element x) {
    ghash_word z[2 * GHASH_WORDS];
    if (key->words[IS_WHOLE]) {
        comb(z, key, x, true);
    } else {
        comb(z, key, x, false);
    }
    /* No shift has reached the last byte of z, so nothing spills past x^127 again. */
    EACH_WORD(i) {
        x.words[i] = z[i] ^ times_r_lower(z[GHASH_WORDS + i]);
        if (i != 0) x.words[i] ^= times_r_upper(z[GHASH_WORDS + i - 1]);
    }
    return x;
}
