/* The inverse cipher of tinycrypt/aes.h. */
#include "private_names.h"

#include <tinycrypt/aes.h>
#include <tinycrypt/constants.h>

#include "any_alignment.h"
#include "schedule_mark.h"

int tc_aes128_set_decrypt_key(TCAesKeySched_t schedule, const uint8_t *key) {
    if (!schedule || !key) return TC_CRYPTO_FAIL;
    aes_expand_decrypt_key(schedule->words, key);
    flip_mark(schedule->words);
    return TC_CRYPTO_SUCCESS;
}

/* Round key 0 is the key. */
static __attribute__((noinline)) int decrypt_with_forward(uint8_t *out, const uint8_t *in,
                                                          const uint32_t *forward) {
    uint32_t inverse[AES_SCHEDULE_WORDS];
    aes_expand_decrypt_key(inverse, (const uint8_t *)forward);
    cipher_a_copy(aes_decrypt, inverse, out, in);
    return TC_CRYPTO_SUCCESS;
}

int tc_aes_decrypt(uint8_t *out, const uint8_t *in, const TCAesKeySched_t schedule) {
    if (!out || !in || !schedule) return TC_CRYPTO_FAIL;
    if (!is_inverse(schedule->words)) return decrypt_with_forward(out, in, schedule->words);
    cipher_block(aes_decrypt, schedule->words, out, in);
    flip_mark(out);
    return TC_CRYPTO_SUCCESS;
}
