/* Karatsuba's method down to single words: 9 pairs of multiplications on RV32, and 3 on RV64.
 * The key holds the lower half of h, the upper half and their sum, each in the same form. */
enum { PRODUCT_WORDS = 2 * GHASH_WORDS };

ALWAYS_INLINE void prepare_pair(ghash_word key[3], ghash_word h0, ghash_word h1) {
    key[0] = h0, key[1] = h1, key[2] = h0 ^ h1;
}

ALWAYS_INLINE void prepare_factor(ghash_word *key, const ghash_word *h) {
    prepare_pair(key, h[0], h[1]);
    if (GHASH_WORDS == 2) return;
    prepare_pair(key + 3, h[2], h[3]);
    prepare_pair(key + 6, h[0] ^ h[2], h[1] ^ h[3]);
}

/* z holds the products of the lower and of the upper halves, of `half` words each. Adds the cross
 * terms, given the product of the sums. The two inner quarters share an addition. */
ALWAYS_INLINE void add_middle(ghash_word *z, const ghash_word *sums, unsigned half) {
    UNROLLED for (unsigned i = 0; i != half; i++) {
        ghash_word inner = z[half + i] ^ z[2 * half + i];
        SETTLE(inner);
        z[half + i] = inner ^ z[i] ^ sums[i];
        z[2 * half + i] = inner ^ z[3 * half + i] ^ sums[half + i];
        SETTLE(z[half + i]);
        SETTLE(z[2 * half + i]);
    }
}

ALWAYS_INLINE void word_product(ghash_word z[2], ghash_word a, ghash_word b) {
    z[0] = lower(a, b), z[1] = upper(a, b);
    SETTLE(z[0]);
    SETTLE(z[1]);
}

ALWAYS_INLINE void pair_product(ghash_word z[4], const ghash_word key[3], ghash_word x0,
                                ghash_word x1) {
    ghash_word sums[2];
    word_product(sums, x0 ^ x1, key[2]);
    word_product(z, x0, key[0]);
    word_product(z + 2, x1, key[1]);
    add_middle(z, sums, 1);
}

ALWAYS_INLINE void product(ghash_word *z, const ghash_word *key, const ghash_word *x) {
    ghash_word sums[4];
    if (GHASH_WORDS == 4) pair_product(sums, key + 6, x[0] ^ x[2], x[1] ^ x[3]);
    pair_product(z, key, x[0], x[1]);
    if (GHASH_WORDS == 2) return;
    pair_product(z + 4, key + 3, x[2], x[3]);
    add_middle(z, sums, 2);
}
