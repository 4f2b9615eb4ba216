/* Algorithm 1 of SP 800-38D, a bit at a time. Masks stand for its two conditions, so neither a
 * branch nor an address depends on the data. */
#include "big_endian.h"

ALWAYS_INLINE void prepare(ghash_key *key, ghash_element h, size_t bytes) {
    (void)bytes;
    EACH_WORD(i) key->words[i] = h.words[i];
}

ALWAYS_INLINE ghash_element times_h(const ghash_key *key, ghash_element x) {
    ghash_element z = {0}, v = key->elements[0];
    for (const ghash_word *word = x.words; word != x.words + GHASH_WORDS; word++) {
        ghash_word bits = *word;
        _Pragma("GCC unroll 1") for (unsigned byte = 0; byte != sizeof bits; byte++) {
            UNROLLED for (unsigned bit = 0; bit != 8; bit++, bits <<= 1) {
                EACH_WORD(i) z.words[i] ^= v.words[i] & highest_bit_mask(bits);
                v = times_x(v);
                EACH_WORD(i) SETTLE(z.words[i]);
            }
        }
    }
    return z;
}
