#ifndef MLDSA_STYLE_H
#define MLDSA_STYLE_H

/* Otherwise GCC puts off the sums in an unrolled loop to its end, and spills their terms. */
#ifndef __clang__
#pragma GCC optimize("no-tree-reassoc", "no-tree-ter")
#endif

#include "bytes.h"

#define PRAGMA(text) _Pragma(#text)
#define UNROLLED(times) PRAGMA(GCC unroll times)

/* Sixteen in a pass. If GCC unrolls a single loop, it works out each address with an addition. */
#define EACH_COEFFICIENT(n)                                                                        \
    for (size_t first_ = 0; first_ < N; first_ += 16)                                              \
    UNROLLED(16) for (size_t next_ = 0, n = first_; next_ < 16; next_++, n++)

/* GCC would multiply by a constant with shifts and additions, which take longer than `mul`, and
 * compare with one the other way round, which needs a negation. */
ALWAYS_INLINE uint32_t opaque_constant(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

#endif
