/* The XOF of Kyber-90s: AES-256 in counter mode. A block is the nonce, zeros, and a big-endian
 * count from 0. Only its last byte counts: 256 blocks hold over 2,700 candidates, and the chance
 * that fewer than 256 of them pass is below 2^-4000. */
#include "symmetric.h"

void symmetric_prepare(struct seed *seed, const uint8_t bytes[SEED_BYTES]) { seed->key = bytes; }

void symmetric_xof_start(struct xof *xof, const struct seed *seed, unsigned indices) {
    xof->counter.words[0] = indices;
    xof->counter.words[1] = xof->counter.words[2] = xof->counter.words[3] = 0;
    aes_expand_key(xof->schedule, seed->key);
}

void symmetric_xof_squeeze(struct xof *xof, uint32_t *out, size_t size) {
    uint32_t *const end = out + size / 4;
    do {
        aes_encrypt(xof->schedule, (aes_block *)out, &xof->counter);
        xof->counter.bytes[AES_BLOCK_BYTES - 1]++;
    } while ((out += AES_BLOCK_BYTES / 4) != end);
}
