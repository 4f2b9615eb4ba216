/* tinycrypt/ccm_mode.h over the CCM of folder aes-ccm. */
#include "private_names.h"

#include <tinycrypt/ccm_mode.h>
#include <tinycrypt/constants.h>

#include "aead.h"
#include "bytes.h"

enum { NONCE_BYTES = 13, MIN_TAG_BYTES = 4, MAX_TAG_BYTES = 16 };

int tc_ccm_config(TCCcmMode_t mode, TCAesKeySched_t schedule, uint8_t *nonce,
                  unsigned int nonce_size, unsigned int tag_size) {
    if (!mode || !schedule || !nonce || nonce_size != NONCE_BYTES) return TC_CRYPTO_FAIL;
    if (tag_size < MIN_TAG_BYTES || tag_size > MAX_TAG_BYTES || tag_size % 2) return TC_CRYPTO_FAIL;
    *mode = (struct tc_ccm_mode_struct){schedule, nonce, tag_size};
    return TC_CRYPTO_SUCCESS;
}

ALWAYS_INLINE bool is_usable(const uint8_t *input, size_t size, size_t limit) {
    return (input || size == 0) && size < limit;
}

ALWAYS_INLINE bool are_usable(const uint8_t *ad, size_t ad_size, const uint8_t *in,
                              size_t in_size) {
    return is_usable(ad, ad_size, TC_CCM_AAD_MAX_BYTES) &&
           is_usable(in, in_size, TC_CCM_PAYLOAD_MAX_BYTES);
}

ALWAYS_INLINE struct aead_parameters parameters_of(TCCcmMode_t mode, const uint8_t *ad,
                                                   size_t ad_size) {
    return (struct aead_parameters){
        .key = (const uint8_t *)mode->sched->words,
        .nonce = mode->nonce,
        .nonce_size = NONCE_BYTES,
        .ad = ad,
        .ad_size = ad_size,
        .tag_size = mode->mlen,
    };
}

int tc_ccm_generation_encryption(uint8_t *out, unsigned int out_size, const uint8_t *ad,
                                 unsigned int ad_size, const uint8_t *in, unsigned int in_size,
                                 TCCcmMode_t mode) {
    if (!out || !mode || !are_usable(ad, ad_size, in, in_size)) return TC_CRYPTO_FAIL;
    if (out_size < in_size + mode->mlen) return TC_CRYPTO_FAIL;
    const struct aead_parameters parameters = parameters_of(mode, ad, ad_size);
    aead_encrypt(&parameters, out, in, in_size, out + in_size);
    return TC_CRYPTO_SUCCESS;
}

int tc_ccm_decryption_verification(uint8_t *out, unsigned int out_size, const uint8_t *ad,
                                   unsigned int ad_size, const uint8_t *in, unsigned int in_size,
                                   TCCcmMode_t mode) {
    if (!out || !mode || !are_usable(ad, ad_size, in, in_size)) return TC_CRYPTO_FAIL;
    const size_t size = in_size - mode->mlen;
    if (in_size < mode->mlen || out_size < size) return TC_CRYPTO_FAIL;
    const struct aead_parameters parameters = parameters_of(mode, ad, ad_size);
    const int status = aead_decrypt(&parameters, out, in, size, in + size);
    return status == 0 ? TC_CRYPTO_SUCCESS : TC_CRYPTO_FAIL;
}
