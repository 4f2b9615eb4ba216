/* SHA-256 and SHA-512 (FIPS 180-4) on RV64: the walk over the message and its padding. */
#include "hash.h"
#include "sha2_word.h"
#include "state.h"

enum { BLOCK_DOUBLEWORDS = BLOCK_BYTES / 8, LENGTH_BYTES = 2 * WORD_BYTES };

static const word initial_state[8] = {INITIAL_STATE(AS_WORD)};

void sha2_blocks(state_word state[8], const void *blocks, const void *end);

/* A 64-bit core need not support misaligned loads, so such blocks go through a copy. */
ALWAYS_INLINE void absorb(state_word *state, const uint8_t *blocks, size_t size, uint64_t *copy) {
    const uint8_t *const end = blocks + size;
    if ((uintptr_t)blocks % 8 == 0) {
        if (size != 0) sha2_blocks(state, blocks, end);
        return;
    }
    for (; blocks != end; blocks += BLOCK_BYTES) {
        memcpy(copy, blocks, BLOCK_BYTES);
        sha2_blocks(state, copy, copy + BLOCK_DOUBLEWORDS);
    }
}

void compress(uint32_t *state, const uint8_t *block) {
    uint64_t copy[BLOCK_DOUBLEWORDS];
    absorb((state_word *)state, block, BLOCK_BYTES, copy);
}

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    (void)digest_size;
    word state[8];
    uint64_t last[2 * BLOCK_DOUBLEWORDS];
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) state[i] = initial_state[i];
    const size_t left = message_size % BLOCK_BYTES;
    absorb(state, message, message_size - left, last);

    /* Section 5.1: the last bytes and a one bit, zeros, and the length in bits. */
    uint64_t *const end = last + (left < BLOCK_BYTES - LENGTH_BYTES ? 1 : 2) * BLOCK_DOUBLEWORDS;
    uint64_t *zero = last + left / 8;
    do {
        *zero++ = 0;
    } while (zero != end);
    memcpy(last, message + message_size - left, left);
    ((uint8_t *)last)[left] = 0x80;
    uint8_t *length = (uint8_t *)end;
    for (size_t bits = 8 * message_size; bits != 0; bits >>= 8) *--length = (uint8_t)bits;
    sha2_blocks(state, last, end);

    for (unsigned i = 0; i < 8; i++, digest += WORD_BYTES) store_word(digest, state[i]);
}
