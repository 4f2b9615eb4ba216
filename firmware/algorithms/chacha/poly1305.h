/* Poly1305 (RFC 8439 section 2.5) as the AEAD uses it: every block is padded to 16 bytes.
 *
 * Numbers are in radix 2^32, which takes 16 long products a block where radix 2^26 takes 25. */
#ifndef POLY1305_H
#define POLY1305_H

#include "bytes.h"

enum { POLY1305_BLOCK_BYTES = 16 };

struct poly1305 {
    /* h[4] is below 11 * 2^28. Its bits from 2 up are reduced as the next block is added. */
    uint32_t h[5];
    /* Clamped: each is below 2^28, and all but the first are multiples of 4. */
    uint32_t r[4];
};

void poly1305_start(struct poly1305 *poly, const uint32_t r[4]);

/* Any number of bytes at any alignment, and zeros up to a whole block. */
void poly1305_absorb(struct poly1305 *poly, const uint8_t *data, size_t size);

void poly1305_finish(const struct poly1305 *poly, uint32_t tag[4], const uint32_t s[4]);

/* The primitive: one or more whole blocks, at any alignment. */
void poly1305_blocks(struct poly1305 *poly, const uint8_t *data, const uint8_t *end);

#endif
