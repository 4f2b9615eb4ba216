/* The operations of an AEAD, as a caller of TinyCrypt would write them. */
#include <tinycrypt/ccm_mode.h>

#include "bytes.h"
#include "ccm.h"

ALWAYS_INLINE int run(__typeof__(tc_ccm_generation_encryption) *direction,
                      const struct aead_parameters *p, uint8_t *out, size_t out_size,
                      const uint8_t *in, size_t in_size) {
    struct tc_aes_key_sched_struct schedule;
    struct tc_ccm_mode_struct mode;
    tc_aes128_set_encrypt_key(&schedule, p->key);
    tc_ccm_config(&mode, &schedule, (uint8_t *)p->nonce, p->nonce_size, p->tag_size);
    return direction(out, out_size, p->ad, p->ad_size, in, in_size, &mode) ? 0 : -1;
}

int ccm_seal(const struct aead_parameters *p, uint8_t *sealed, const uint8_t *plain, size_t size) {
    return run(tc_ccm_generation_encryption, p, sealed, size + p->tag_size, plain, size);
}

int ccm_open(const struct aead_parameters *p, uint8_t *plain, const uint8_t *sealed, size_t size) {
    return run(tc_ccm_decryption_verification, p, plain, size, sealed, size + p->tag_size);
}
