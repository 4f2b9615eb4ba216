/* AES with its rounds in a loop. A variant supplies the steps of a round, in aes_step.h. */
#include "aes.h"
#include "aes_step.h"
#include "bytes.h"

/* FIPS 197 section 5.2, one key's length in each pass, with the last such words in registers. */
void aes_expand_key(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key) {
    /* Table 5: the powers of x. */
    static const uint8_t round_constants[] = {1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36};

    if ((uintptr_t)key % 4 != 0) {
        for (unsigned i = 0; i != 4 * AES_KEY_WORDS; i++) ((uint8_t *)schedule)[i] = key[i];
        key = (const uint8_t *)schedule;
    }
    const buffer_word *const words = (const buffer_word *)key;
    uint32_t w0 = words[0], w1 = words[1], w2 = words[2], w3 = words[3];
    uint32_t w4 = 0, w5 = 0, w6 = 0, w7 = 0;
    if (AES_KEY_WORDS >= 6) w4 = words[4], w5 = words[5];
    if (AES_KEY_WORDS == 8) w6 = words[6], w7 = words[7];

    uint32_t *w = schedule;
    const uint8_t *constant = round_constants;
    do {
        w[0] = w0, w[1] = w1, w[2] = w2, w[3] = w3;
        if (AES_KEY_WORDS >= 6) w[4] = w4, w[5] = w5;
        if (AES_KEY_WORDS == 8) w[6] = w6, w[7] = w7;
        w += AES_KEY_WORDS;

        const uint32_t last = AES_KEY_WORDS == 4 ? w3 : AES_KEY_WORDS == 6 ? w5 : w7;
        w0 = aes_sub_rot_word(w0 ^ *constant++, last);
        w1 ^= w0, w2 ^= w1, w3 ^= w2;
        w4 = AES_KEY_WORDS == 8 ? aes_sub_column(w4, w3, w3, w3, w3) : w4 ^ w3;
        w5 ^= w4, w6 ^= w5, w7 ^= w6;
    } while (w != schedule + AES_SCHEDULE_WORDS - 4);
    w[0] = w0, w[1] = w1, w[2] = w2, w[3] = w3;
}

/* ShiftRows takes row r of a new column from the column r places on. Row 0 comes last, so that
 * each new column can replace the old one in its register. */
#define UPPER_ROWS(key, b, c, d) aes_sub_mix(aes_sub_mix(aes_sub_mix(key, b, 1), c, 2), d, 3)
#define ROUND(key)                                                                                 \
    do {                                                                                           \
        const uint32_t t0 = UPPER_ROWS((key)[0], s1, s2, s3);                                      \
        const uint32_t t1 = UPPER_ROWS((key)[1], s2, s3, s0);                                      \
        const uint32_t t2 = UPPER_ROWS((key)[2], s3, s0, s1);                                      \
        const uint32_t t3 = UPPER_ROWS((key)[3], s0, s1, s2);                                      \
        s0 = aes_sub_mix(t0, s0, 0);                                                               \
        s1 = aes_sub_mix(t1, s1, 0);                                                               \
        s2 = aes_sub_mix(t2, s2, 0);                                                               \
        s3 = aes_sub_mix(t3, s3, 0);                                                               \
    } while (0)

/* Section 5.1. The number of full rounds is odd, so the first pass of two starts midway. */
void aes_encrypt(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in) {
    const uint32_t *key = schedule;
    uint32_t s0 = in->words[0] ^ key[0], s1 = in->words[1] ^ key[1];
    uint32_t s2 = in->words[2] ^ key[2], s3 = in->words[3] ^ key[3];
    if (AES_ROUNDS_PER_PASS == 2) goto odd_round;
    do {
        key += 4 * AES_ROUNDS_PER_PASS;
        if (AES_ROUNDS_PER_PASS == 2) ROUND(key);
    odd_round:
        ROUND(AES_ROUNDS_PER_PASS == 2 ? key + 4 : key);
    } while (key != schedule + 4 * (AES_ROUNDS - AES_ROUNDS_PER_PASS));
    key += 4 * AES_ROUNDS_PER_PASS;
    out->words[0] = aes_sub_column(key[0], s0, s1, s2, s3);
    out->words[1] = aes_sub_column(key[1], s1, s2, s3, s0);
    out->words[2] = aes_sub_column(key[2], s2, s3, s0, s1);
    out->words[3] = aes_sub_column(key[3], s3, s0, s1, s2);
}
