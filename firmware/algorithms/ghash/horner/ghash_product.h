/* The schoolbook product as a loop over the words of x, which reduces in each pass. */
enum { PRODUCT_WORDS = GHASH_WORDS };

ALWAYS_INLINE void prepare_factor(ghash_word *key, const ghash_word *h) {
    EACH_WORD(i) key[i] = h[i];
}

ALWAYS_INLINE void product(ghash_word *z, const ghash_word *key, const ghash_word *x) {
    const ghash_word *word = x + GHASH_WORDS;
    do {
        move_up(z);
        add_row(z, *--word, key);
        fold(z, GHASH_WORDS);
    } while (word != x);
}
