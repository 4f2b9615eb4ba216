/* AES with its rounds in a loop. A variant's aes_step.h supplies:
 *   aes_sub_word(sum, w)         sum ^ SubWord(w), with the forward S-box in either direction
 *   aes_sub_rot_word(sum, w)     sum ^ SubWord(RotWord(w)), likewise
 *   aes_prepare_keys(w, end)     puts the inner round keys into the form that the rounds take
 *   aes_enter(s)                 does that for the block, before round 1
 *   aes_round(s, key)            a full round
 *   aes_last_round(out, s, key)
 *   AES_ROUNDS_PER_PASS          1 or 2
 */
#include "aes_interleave.h"

#include "aes.h"
#include "aes_constants.h"
#include "aes_step.h"
#include "bytes.h"

/* Zknd without Zkne expands its key through a table, unless sliced/mixed_keys.c does it. */
#if !AES_SLICED_EXPANSION || defined(__riscv_zkne)
/* FIPS 197 section 5.2, one key's length in each pass, with the last such words in registers. */
void AES_EXPANSION(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key) {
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
    const uint8_t *constant = aes_round_constants;
    do {
        w[0] = w0, w[1] = w1, w[2] = w2, w[3] = w3;
        if (AES_KEY_WORDS >= 6) w[4] = w4, w[5] = w5;
        if (AES_KEY_WORDS == 8) w[6] = w6, w[7] = w7;
        w += AES_KEY_WORDS;

        const uint32_t last = AES_KEY_WORDS == 4 ? w3 : AES_KEY_WORDS == 6 ? w5 : w7;
        w0 = aes_sub_rot_word(w0 ^ *constant++, last);
        w1 ^= w0, w2 ^= w1, w3 ^= w2;
        w4 = AES_KEY_WORDS == 8 ? aes_sub_word(w4, w3) : w4 ^ w3;
        w5 ^= w4, w6 ^= w5, w7 ^= w6;
    } while (w != schedule + AES_SCHEDULE_WORDS - 4);
    w[0] = w0, w[1] = w1, w[2] = w2, w[3] = w3;
    aes_prepare_keys(schedule + 4, w);
}
#endif

/* Sections 5.1 and 5.3. The number of full rounds is odd, so the first pass of two starts midway.
 */
void AES_CIPHER(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in) {
    enum { NEXT_KEY = AES_INVERSE ? -4 : 4 };
    const uint32_t *key = schedule + 4 * AES_KEY_OF_ROUND(0);
    uint32_t s[4] = {in->words[0] ^ key[0], in->words[1] ^ key[1], in->words[2] ^ key[2],
                     in->words[3] ^ key[3]};
    aes_enter(s);
    if (AES_ROUNDS_PER_PASS == 2) goto odd_round;
    do {
        key += NEXT_KEY * AES_ROUNDS_PER_PASS;
        if (AES_ROUNDS_PER_PASS == 2) aes_round(s, key);
    odd_round:
        aes_round(s, AES_ROUNDS_PER_PASS == 2 ? key + NEXT_KEY : key);
    } while (key != schedule + 4 * AES_KEY_OF_ROUND(AES_ROUNDS - AES_ROUNDS_PER_PASS));
    aes_last_round(out->words, s, key + NEXT_KEY * AES_ROUNDS_PER_PASS);
}
