#include "poly1305.h"

void poly1305_start(struct poly1305 *poly, const uint32_t r[4]) {
    poly->h[0] = poly->h[1] = poly->h[2] = poly->h[3] = poly->h[4] = 0;
    poly->r[0] = r[0] & 0x0fffffff, poly->r[1] = r[1] & 0x0ffffffc;
    poly->r[2] = r[2] & 0x0ffffffc, poly->r[3] = r[3] & 0x0ffffffc;
}

void poly1305_absorb(struct poly1305 *poly, const uint8_t *data, size_t size) {
    const size_t odd = size % POLY1305_BLOCK_BYTES;
    const uint8_t *const end = data + size - odd;
    if (data != end) poly1305_blocks(poly, data, end);
    if (odd != 0) {
        uint32_t last[4];
        last[0] = last[1] = last[2] = last[3] = 0;
        memcpy(last, end, odd);
        poly1305_blocks(poly, (const uint8_t *)last, (const uint8_t *)(last + 4));
    }
}

void poly1305_finish(const struct poly1305 *poly, uint32_t tag[4], const uint32_t s[4]) {
    const uint32_t *const h = poly->h;
    /* With p = 2^130 - 5, h is its low 130 bits + 5 * (h >> 130), which is below 2p. It reaches p
     * if 5 more carry into bit 130. Taking p away then adds 5, modulo 2^128. */
    const uint32_t folded = 5 * (h[4] >> 2);
    uint32_t carry = folded + 5;
#pragma GCC unroll 4
    for (unsigned i = 0; i != 4; i++) carry = h[i] + carry < carry;
    uint64_t sum = folded + 5 * (((h[4] & 3) + carry) >> 2);
#pragma GCC unroll 4
    for (unsigned i = 0; i != 4; i++) {
        sum += (uint64_t)h[i] + s[i];
        tag[i] = (uint32_t)sum;
        sum >>= 32;
    }
}
