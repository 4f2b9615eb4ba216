/* AES with one round in each pass of the loop. A variant supplies aes_sub and aes_sub_mix. */
#include "aes.h"
#include "aes_step.h"
#include "bytes.h"

/* sum ^ SubWord(word) */
ALWAYS_INLINE uint32_t add_sub_word(uint32_t sum, uint32_t word) {
    sum = aes_sub(sum, word, 0);
    sum = aes_sub(sum, word, 1);
    sum = aes_sub(sum, word, 2);
    return aes_sub(sum, word, 3);
}

/* FIPS 197 section 5.2, one key's length in each pass. */
void aes_expand_key(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key) {
    uint32_t *w = schedule, word;
    do {
        *w = word = load32_le(key);
        key += 4;
    } while (++w != schedule + AES_KEY_WORDS);

    for (uint32_t constant = 1;; constant = AES_XTIME(constant)) {
        const uint32_t *const previous = w - AES_KEY_WORDS;
        w[0] = word = add_sub_word(previous[0] ^ constant, ror32(word, 8));
        w[1] = word ^= previous[1];
        w[2] = word ^= previous[2];
        w[3] = word ^= previous[3];
        if (w == schedule + AES_SCHEDULE_WORDS - 4) return;
        if (AES_KEY_WORDS == 8) {
            w[4] = word = add_sub_word(previous[4], word);
            w[5] = word ^= previous[5];
            w[6] = word ^= previous[6];
            w[7] = word ^= previous[7];
        }
        w += AES_KEY_WORDS;
    }
}
_Static_assert(AES_KEY_BITS == 128 || AES_KEY_BITS == 256, "no key expansion for this size");

/* ShiftRows takes row r of a new column from the column r places on. Row 0 comes last, so that
 * each new column can replace the old one in its register. */
#define UPPER_ROWS(step, key, b, c, d) step(step(step(key, b, 1), c, 2), d, 3)
#define ROUND(step, key)                                                                           \
    do {                                                                                           \
        const uint32_t t0 = UPPER_ROWS(step, (key)[0], s1, s2, s3);                                \
        const uint32_t t1 = UPPER_ROWS(step, (key)[1], s2, s3, s0);                                \
        const uint32_t t2 = UPPER_ROWS(step, (key)[2], s3, s0, s1);                                \
        const uint32_t t3 = UPPER_ROWS(step, (key)[3], s0, s1, s2);                                \
        s0 = step(t0, s0, 0);                                                                      \
        s1 = step(t1, s1, 0);                                                                      \
        s2 = step(t2, s2, 0);                                                                      \
        s3 = step(t3, s3, 0);                                                                      \
    } while (0)

/* Section 5.1. */
void aes_encrypt(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in) {
    const uint32_t *key = schedule;
    uint32_t s0 = in->words[0] ^ key[0], s1 = in->words[1] ^ key[1];
    uint32_t s2 = in->words[2] ^ key[2], s3 = in->words[3] ^ key[3];
    do {
        key += 4;
        ROUND(aes_sub_mix, key);
    } while (key != schedule + 4 * (AES_ROUNDS - 1));
    ROUND(aes_sub, key + 4);
    out->words[0] = s0, out->words[1] = s1, out->words[2] = s2, out->words[3] = s3;
}
