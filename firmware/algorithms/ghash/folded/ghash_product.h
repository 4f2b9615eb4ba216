/* The schoolbook product, with each row's power of x already in the key and reduced. That leaves
 * one word to reduce. */
enum { PRODUCT_WORDS = GHASH_WORDS + 1 };

ALWAYS_INLINE void prepare_factor(ghash_word *key, const ghash_word *h) {
    ghash_word row[GHASH_WORDS + 1];
    EACH_WORD(i) row[i] = h[i];
    EACH_WORD(j) {
        EACH_WORD(i) key[GHASH_WORDS * j + i] = row[i];
        move_up(row);
        fold(row, GHASH_WORDS);
    }
}

ALWAYS_INLINE void product(ghash_word *z, const ghash_word *key, const ghash_word *x) {
    EACH_WORD(j) add_row(z, x[j], key + GHASH_WORDS * j);
}
