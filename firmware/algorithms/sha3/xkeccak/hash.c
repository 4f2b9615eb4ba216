/* SHA-3, SHAKE and TurboSHAKE (FIPS 202, sections 4 to 6). The unit ends each block by itself. */
#include "hash.h"
#include "transfer.h"

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    keccak_init(XKECCAK_MODE(SHA3_RATE_BYTES, 0) | KECCAK_ROUNDS_FLAG);
    keccak_absorb(absorb_bytes(message, message_size, SHA3_SUFFIX));
    keccak_pad_with(SHA3_RATE_BYTES, KECCAK_ROUNDS_FLAG);
    if (XKECCAK_UNROLLED && digest_size == SHA3_DIGEST_BYTES) {
        squeeze_some(digest, SHA3_DIGEST_BYTES / 4);
    } else {
        squeeze_bytes(digest, digest_size);
    }
}
