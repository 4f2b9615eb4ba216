#include "hash.h"

#include "mbedtls/sha256.h"

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    (void)digest_size;
    mbedtls_sha256(message, message_size, digest, 0);
}
