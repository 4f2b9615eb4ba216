/* Kyber-90s takes H and the KDF from SHA-256, and G from SHA-512. */
#include "symmetric.h"

/* The function of hash.h, under the names that the wrappers give it. */
void sha256(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size);
void sha512(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size);

void symmetric_h(uint8_t out[SEED_BYTES], const uint8_t *in, size_t size) {
    sha256(out, SEED_BYTES, in, size);
}

void symmetric_g(uint8_t out[2 * SEED_BYTES], const uint8_t *in, size_t size) {
    sha512(out, 2 * SEED_BYTES, in, size);
}

void symmetric_kdf(uint8_t out[SEED_BYTES], const uint8_t in[2 * SEED_BYTES]) {
    sha256(out, SEED_BYTES, in, 2 * SEED_BYTES);
}

/* The PRF is the XOF's counter mode, with one byte of nonce in place of two. */
void symmetric_prf(uint32_t *out, size_t size, const struct seed *seed, unsigned nonce) {
    struct xof xof;
    symmetric_xof_start(&xof, seed, nonce);
    symmetric_xof_squeeze(&xof, out, size);
}
