/* Elements in the order that a carry-less multiplication expects: bit i of a word is its x^i. */
#ifndef ASCENDING_H
#define ASCENDING_H

#include "bytes.h"
#include "ghash.h"
#include "zbkb.h"
#include "zbkc.h"

ALWAYS_INLINE ghash_word convert(ghash_word word) { return brev8(word); }
ALWAYS_INLINE ghash_word lower(ghash_word a, ghash_word b) { return clmul(a, b); }
ALWAYS_INLINE ghash_word upper(ghash_word a, ghash_word b) { return clmulh(a, b); }
ALWAYS_INLINE ghash_element adjusted(ghash_element h) { return h; }

#endif
