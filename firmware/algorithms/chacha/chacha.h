/* The ChaCha20 key stream (RFC 8439 sections 2.3 and 2.4). Buffers may have any alignment. */
#ifndef CHACHA_H
#define CHACHA_H

#include "bytes.h"

enum { CHACHA_WORDS = 16, CHACHA_BLOCK_BYTES = 64, CHACHA_COUNTER = 12 };

struct chacha {
    uint32_t input[CHACHA_WORDS];
    /* For the fast style: the input after those first quarter rounds that the counter misses. */
    uint32_t cached[CHACHA_WORDS];
};

/* The nonce has 12 bytes. */
void chacha_start(struct chacha *chacha, const uint8_t *key, const uint8_t *nonce,
                  uint32_t counter);

/* The next block of key stream. */
void chacha_block(struct chacha *chacha, uint32_t stream[CHACHA_WORDS]);

/* XORs the key stream into a message. The rest of a partial block is lost. */
void chacha_xor(struct chacha *chacha, uint8_t *out, const uint8_t *in, size_t size);

/* The compact style's primitive: 20 rounds, without the final addition. */
void chacha_rounds(uint32_t out[CHACHA_WORDS], const uint32_t in[CHACHA_WORDS]);

#endif
