/* tinycrypt/sha256.h over the compression function of folder sha2. */
#include "private_names.h"

#include <tinycrypt/constants.h>
#include <tinycrypt/sha256.h>

#include "byte_swap.h"
#include "sha2_constants.h"
#include "state.h"

enum { LENGTH_AT = BLOCK_BYTES - 8 };

static const uint32_t initial_state[TC_SHA256_STATE_BLOCKS] = {INITIAL_STATE(AS_WORD)};

static void wipe(TCSha256State_t state) {
    /* Volatile, or link-time optimisation could drop these stores to a state that is done with. */
    volatile buffer_word *const words = (buffer_word *)state;
#pragma GCC unroll 28
    for (unsigned i = 0; i != sizeof *state / 4; i++) words[i] = 0;
}

int tc_sha256_init(TCSha256State_t state) {
    if (!state) return TC_CRYPTO_FAIL;
    wipe(state);
#pragma GCC unroll 8
    for (unsigned i = 0; i != TC_SHA256_STATE_BLOCKS; i++) state->iv[i] = initial_state[i];
    return TC_CRYPTO_SUCCESS;
}

/* A whole block is compressed where it lies. Only the pieces of one are copied. */
int tc_sha256_update(TCSha256State_t state, const uint8_t *data, size_t size) {
    if (!state || !data) return TC_CRYPTO_FAIL;
    while (size != 0) {
        const size_t waiting = state->leftover_offset, room = BLOCK_BYTES - waiting;
        const size_t count = size < room ? size : room;
        const uint8_t *block = data;
        if (count != BLOCK_BYTES) {
            memcpy(state->leftover + waiting, data, count);
            state->leftover_offset = (waiting + count) % BLOCK_BYTES;
            if (count != room) break;
            block = state->leftover;
        }
        compress(state->iv, block);
        state->bits_hashed += 8 * BLOCK_BYTES;
        data += count, size -= count;
    }
    return TC_CRYPTO_SUCCESS;
}

/* FIPS 180-4 section 5.1.1: a one bit, zeros, and the length in bits. */
int tc_sha256_final(uint8_t *digest, TCSha256State_t state) {
    if (!digest || !state) return TC_CRYPTO_FAIL;
    const size_t waiting = state->leftover_offset;
    buffer_word *const block = (buffer_word *)state->leftover;
    buffer_word *const length = block + LENGTH_AT / 4, *word = block + waiting / 4;

    const unsigned kept_bits = 8 * (waiting % 4);
    *word = (*word & ~(UINT32_MAX << kept_bits)) | 0x80u << kept_bits;
    word++;
    if (word > length) {
        if (word == length + 1) *word = 0;
        compress(state->iv, state->leftover);
        word = block;
    }
    while (word != length) *word++ = 0;
    const uint64_t bits = state->bits_hashed + 8 * waiting;
    length[0] = swap_bytes32((uint32_t)(bits >> 32));
    length[1] = swap_bytes32((uint32_t)bits);
    compress(state->iv, state->leftover);

    buffer_word *const out = (uintptr_t)digest % 4 == 0 ? (buffer_word *)digest : block;
    for (unsigned i = 0; i != TC_SHA256_STATE_BLOCKS; i++) out[i] = swap_bytes32(state->iv[i]);
    if ((uint8_t *)out != digest) memcpy(digest, block, TC_SHA256_DIGEST_SIZE);
    wipe(state);
    return TC_CRYPTO_SUCCESS;
}
