/* Each word times each word: 16 pairs of multiplications on RV32, and 4 on RV64. */
enum { PRODUCT_WORDS = 2 * GHASH_WORDS };

ALWAYS_INLINE void prepare_factor(ghash_word *key, const ghash_word *h) {
    EACH_WORD(i) key[i] = h[i];
}

ALWAYS_INLINE void product(ghash_word *z, const ghash_word *key, const ghash_word *x) {
    EACH_WORD(j) add_row(z + j, x[j], key);
}
