/* The key expansion of FIPS 197 section 5.2, with the S-box as a circuit. */

/* The circuit needs the registers in which GCC would keep the loop's constants. */
#ifndef __clang__
#pragma GCC optimize("no-move-loop-invariants")
#endif

#include "slicing.h"

typedef uint32_t plane;

#include "aes_constants.h"
#include "sliced_sbox.h"

/* A plane's four bits are the lowest of its bytes. The circuit never mixes the others in. */
ALWAYS_INLINE uint32_t sub_word(uint32_t word) {
    plane x[8];
    EACH(i, 8) x[i] = word >> i;
    sbox(x);
    word = SBOX_CONSTANT;
    EACH(i, 8) word ^= (x[i] & 0x01010101) << i;
    return word;
}

/* Each pass has one SubWord, and makes the words up to the next. */
void aes_expand_words(uint32_t words[AES_SCHEDULE_WORDS], const uint8_t *key) {
    enum { PASS_WORDS = AES_KEY_WORDS == 6 ? 6 : 4 };
    if ((uintptr_t)key % 4 == 0) {
        EACH(i, AES_KEY_WORDS) words[i] = ((const buffer_word *)key)[i];
    } else {
        /* GCC would merge words put together from bytes with the loads above, which may trap. */
        for (unsigned i = 0; i != 4 * AES_KEY_WORDS; i++) ((uint8_t *)words)[i] = key[i];
    }
    const uint8_t *constant = aes_round_constants;
    uint32_t word = words[AES_KEY_WORDS - 1];
    for (uint32_t *earlier = words;; earlier += PASS_WORDS) {
        word = sub_word(word);
        if (AES_KEY_WORDS != 8 || (earlier - words) % 8 == 0) {
            word = aes_rotate_right(word, 8) ^ *constant++;
        }
        EACH(i, 4) earlier[AES_KEY_WORDS + i] = word ^= earlier[i];
        if (earlier == words + AES_SCHEDULE_WORDS - AES_KEY_WORDS - 4) return;
        EACH(i, PASS_WORDS - 4) earlier[AES_KEY_WORDS + 4 + i] = word ^= earlier[4 + i];
    }
}
