/* FIPS 180-4, equations 4.4 to 4.7 and 4.10 to 4.13: Zknh gives 32 bits in one instruction. */
#ifndef SHA2_SIGMA_H
#define SHA2_SIGMA_H

#include "sha2_word.h"
#include "zknh.h"

#if SHA2_WORD_BITS == 32

ALWAYS_INLINE word sum0(word x) { return sha256sum0(x); }
ALWAYS_INLINE word sum1(word x) { return sha256sum1(x); }
ALWAYS_INLINE word sig0(word x) { return sha256sig0(x); }
ALWAYS_INLINE word sig1(word x) { return sha256sig1(x); }

#else

#define BY_HALVES(x, upper, lower) join(upper(high(x), low(x)), lower(low(x), high(x)))

ALWAYS_INLINE word sum0(word x) { return BY_HALVES(x, sha512sum0r, sha512sum0r); }
ALWAYS_INLINE word sum1(word x) { return BY_HALVES(x, sha512sum1r, sha512sum1r); }
ALWAYS_INLINE word sig0(word x) { return BY_HALVES(x, sha512sig0h, sha512sig0l); }
ALWAYS_INLINE word sig1(word x) { return BY_HALVES(x, sha512sig1h, sha512sig1l); }

#endif

#endif
