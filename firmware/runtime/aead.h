/* What an algorithm of kind `aead` implements. Buffers may have any alignment. */
#ifndef AEAD_H
#define AEAD_H

#include <stddef.h>
#include <stdint.h>

struct aead_parameters {
    const uint8_t *key;
    const uint8_t *nonce;
    size_t nonce_size;
    const uint8_t *ad;
    size_t ad_size;
    size_t tag_size;
};

/* Both include the key schedule. */
void aead_encrypt(const struct aead_parameters *parameters, uint8_t *ciphertext,
                  const uint8_t *plaintext, size_t size, uint8_t *tag);

/* Returns 0 if the tag is right. Otherwise returns -1 and leaves the plaintext all zero. */
int aead_decrypt(const struct aead_parameters *parameters, uint8_t *plaintext,
                 const uint8_t *ciphertext, size_t size, const uint8_t *tag);

#endif
