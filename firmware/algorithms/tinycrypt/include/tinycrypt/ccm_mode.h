/* AES-128-CCM behind TinyCrypt's interface. */
#ifndef TINYCRYPT_CCM_MODE_H
#define TINYCRYPT_CCM_MODE_H

#include <stddef.h>
#include <tinycrypt/aes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `ad_size` and `in_size` must be less than these, so that each length takes two bytes. */
#define TC_CCM_AAD_MAX_BYTES 0xff00
#define TC_CCM_PAYLOAD_MAX_BYTES 0x10000

struct tc_ccm_mode_struct {
    TCAesKeySched_t sched;
    uint8_t *nonce;
    unsigned int mlen; /* the tag's size */
};
typedef struct tc_ccm_mode_struct *TCCcmMode_t;

/* Keeps the two pointers, and copies nothing. Fails if a pointer is null, and unless the nonce has
 * 13 bytes and the tag an even number from 4 to 16. */
int tc_ccm_config(TCCcmMode_t mode, TCAesKeySched_t schedule, uint8_t *nonce,
                  unsigned int nonce_size, unsigned int tag_size);

/* In both directions the tag follows the ciphertext in one buffer. Buffers may have any alignment,
 * and `out` may be `in`. `ad` and `in` may be null if they are empty. Both functions fail if
 * another pointer is null, a size is over its limit, or the output needs more than `out_size`. */
int tc_ccm_generation_encryption(uint8_t *out, unsigned int out_size, const uint8_t *ad,
                                 unsigned int ad_size, const uint8_t *in, unsigned int in_size,
                                 TCCcmMode_t mode);

/* Also fails if the tag is wrong, and then leaves the plaintext all zero. */
int tc_ccm_decryption_verification(uint8_t *out, unsigned int out_size, const uint8_t *ad,
                                   unsigned int ad_size, const uint8_t *in, unsigned int in_size,
                                   TCCcmMode_t mode);

#ifdef __cplusplus
}
#endif

#endif
