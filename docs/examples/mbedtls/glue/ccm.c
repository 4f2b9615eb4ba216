#include "mbedtls/ccm.h"

#include <stdlib.h>

#include "aead.h"

/* Mbed TLS allocates the AES context. */
HEAP_BYTES(512);

static void start(mbedtls_ccm_context *ccm, const uint8_t *key) {
    mbedtls_ccm_init(ccm);
    mbedtls_ccm_setkey(ccm, MBEDTLS_CIPHER_ID_AES, key, 128);
}

void aead_encrypt(const struct aead_parameters *p, uint8_t *ciphertext, const uint8_t *plaintext,
                  size_t size, uint8_t *tag) {
    mbedtls_ccm_context ccm;
    start(&ccm, p->key);
    mbedtls_ccm_encrypt_and_tag(&ccm, size, p->nonce, p->nonce_size, p->ad, p->ad_size, plaintext,
                                ciphertext, tag, p->tag_size);
    mbedtls_ccm_free(&ccm);
}

int aead_decrypt(const struct aead_parameters *p, uint8_t *plaintext, const uint8_t *ciphertext,
                 size_t size, const uint8_t *tag) {
    mbedtls_ccm_context ccm;
    start(&ccm, p->key);
    const int status =
        mbedtls_ccm_auth_decrypt(&ccm, size, p->nonce, p->nonce_size, p->ad, p->ad_size, ciphertext,
                                 plaintext, tag, p->tag_size);
    mbedtls_ccm_free(&ccm);
    return status ? -1 : 0;
}
