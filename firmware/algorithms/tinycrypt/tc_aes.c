/* The forward cipher of tinycrypt/aes.h. */
#include "private_names.h"

#include <tinycrypt/aes.h>
#include <tinycrypt/constants.h>

#include "any_alignment.h"
#include "schedule_mark.h"

_Static_assert(sizeof(struct tc_aes_key_sched_struct) == 4 * AES_SCHEDULE_WORDS, "not AES-128");

int tc_aes128_set_encrypt_key(TCAesKeySched_t schedule, const uint8_t *key) {
    if (!schedule || !key) return TC_CRYPTO_FAIL;
    aes_expand_key(schedule->words, key);
    return TC_CRYPTO_SUCCESS;
}

/* Round key 0 is the key. */
static void forward_from_inverse(uint32_t *forward, const buffer_word *inverse) {
    for (unsigned i = 0; i != AES_KEY_WORDS; i++) forward[i] = inverse[i];
    flip_mark(forward);
    aes_expand_key(forward, (const uint8_t *)forward);
}

static __attribute__((noinline)) int encrypt_with_inverse(uint8_t *out, const uint8_t *in,
                                                          const uint32_t *inverse) {
    uint32_t forward[AES_SCHEDULE_WORDS];
    forward_from_inverse(forward, inverse);
    cipher_a_copy(aes_encrypt, forward, out, in);
    return TC_CRYPTO_SUCCESS;
}

int tc_aes_encrypt(uint8_t *out, const uint8_t *in, const TCAesKeySched_t schedule) {
    if (!out || !in || !schedule) return TC_CRYPTO_FAIL;
    if (is_inverse(schedule->words)) return encrypt_with_inverse(out, in, schedule->words);
    cipher_block(aes_encrypt, schedule->words, out, in);
    return TC_CRYPTO_SUCCESS;
}

/* What the modes call in place of a key expansion. */
void tc_private_copy_schedule(uint32_t *to, const uint8_t *schedule) {
    const buffer_word *from = (const buffer_word *)schedule;
    if (is_inverse(from)) {
        forward_from_inverse(to, from);
        return;
    }
    const uint32_t *const end = to + AES_SCHEDULE_WORDS;
    do {
#pragma GCC unroll 11
        for (unsigned i = 0; i != AES_SCHEDULE_WORDS / 4; i++) *to++ = *from++;
    } while (to != end);
}
