/* The whole multiplication in two instructions. The unit holds H, so there is one key at a time. */
#include "bytes.h"
#include "ghash.h"
#include "xgf128.h"

ALWAYS_INLINE ghash_word convert(ghash_word word) { return word; }

ALWAYS_INLINE void prepare(ghash_key *key, ghash_element h, size_t bytes) {
    (void)key, (void)bytes;
    set_h(h.words[0], h.words[1]);
}

ALWAYS_INLINE ghash_element times_h(const ghash_key *key, ghash_element x) {
    (void)key;
    const ghash_word low = gf128mul_l(x.words[0], x.words[1]);
    return (ghash_element){{low, gf128mul_h(x.words[0], x.words[1])}};
}
