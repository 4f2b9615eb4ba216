/* Reduction by multiplying with x^128 = 1 + x + x^2 + x^7, which is 0x87. */
#include "ascending.h"

ALWAYS_INLINE void fold(ghash_word *z, unsigned i) {
    z[i - GHASH_WORDS] ^= lower(z[i], 0x87);
    z[i - GHASH_WORDS + 1] ^= upper(z[i], 0x87);
}
