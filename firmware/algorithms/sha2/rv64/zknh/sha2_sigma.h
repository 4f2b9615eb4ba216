/* FIPS 180-4, equations 4.4 to 4.7 and 4.10 to 4.13: Zknh has an instruction for each. */
#ifndef SHA2_SIGMA_H
#define SHA2_SIGMA_H

#include "sha2_word.h"
#include "zknh.h"

#define SIGMA(name)                                                                                \
    ALWAYS_INLINE word name(word x) {                                                              \
        return SHA2_WORD_BITS == 32 ? sha256##name(x) : sha512##name(x);                           \
    }

SIGMA(sum0)
SIGMA(sum1)
SIGMA(sig0)
SIGMA(sig1)

#endif
