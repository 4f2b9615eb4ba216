/* What the sources of the bitsliced AES share. This comes before any other header. */
#ifndef SLICING_H
#define SLICING_H

#include "tuning.h"

/* Regrouping a circuit's XORs would undo the sharing of its gates. */
#ifndef __clang__
#pragma GCC optimize("no-tree-reassoc")
#endif

#include "aes.h"
#include "aes_word.h"
#include "bit_manipulation.h"

/* A loop that is unrolled at any level, so that the arrays it indexes can lie in registers. */
#define EACH(i, count) _Pragma("GCC unroll 8") for (unsigned i = 0; i != (count); i++)

/* Exchanges the upper field of each pair of `bits`-bit fields in a with the lower one in b. That
 * swaps one bit of a place in a word with the choice between the two words. */
#define EXCHANGE(a, b, bits)                                                                       \
    do {                                                                                           \
        const plane difference = ((a) >> (bits) ^ (b)) & ~(plane)0 / ((1u << (bits)) + 1);         \
        (b) ^= difference, (a) ^= difference << (bits);                                            \
    } while (0)

/* The words of FIPS 197 section 5.2, with no table. */
void aes_expand_words(uint32_t words[AES_SCHEDULE_WORDS], const uint8_t *key);

#endif
