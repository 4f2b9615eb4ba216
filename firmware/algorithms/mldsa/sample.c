#include "tuning.h"

#include "sample.h"

void sample_start(struct sponge *sponge, size_t rate, const uint8_t *seed, size_t seed_size,
                  unsigned number) {
    const uint16_t little_endian = number;
    sponge_start(sponge, rate);
    sponge_absorb(sponge, seed, seed_size);
    sponge_absorb(sponge, &little_endian, sizeof little_endian);
    sponge_finish(sponge, SHAKE_SUFFIX);
}

enum { NIBBLES_IN_A_WORD = 8, BLOCK_WORDS = SHAKE256_RATE / 4 };

/* The manifest names this function and the next, for the timing check. */
__attribute__((noinline)) static void sample_secret_block(uint32_t *block, struct sponge *sponge) {
    sponge_squeeze(sponge, block, 4 * BLOCK_WORDS);
}

/* The stream's first N nibbles that are in range, and up to a word's more. The time shows which
 * were not, and so nothing of these. */
__attribute__((noinline)) static void sample_nibbles_in_range(uint8_t *out, struct sponge *sponge) {
    const uint8_t *const end = out + N;
    for (;;) {
        uint32_t block[BLOCK_WORDS];
        sample_secret_block(block, sponge);
        for (size_t i = 0; i < BLOCK_WORDS; i++) {
            uint32_t word = block[i];
            UNROLLED(8)
            for (unsigned j = 0; j < NIBBLES_IN_A_WORD; j++, word >>= 4) {
                *out = word & 15;
                out += (word & 15) < (ETA == 2 ? 15 : 9);
            }
            if (out >= end) return;
        }
    }
}

/* Four fields of the encoding, from a nibble in each byte. A field is eta less its coefficient,
 * which is the nibble itself, or for eta = 2 the nibble mod 5. Up to 14, x * 13 / 64 is x / 5. */
ALWAYS_INLINE uint32_t secret_fields(uint32_t nibbles) {
    enum { GAP = 8 - SECRET_BITS, PAIR = (1 << 2 * SECRET_BITS) - 1 };
    if (ETA == 2) nibbles -= 5 * (nibbles * opaque_constant(13) >> 6 & 0x03030303);
    const uint32_t pairs = (nibbles | nibbles >> GAP) & PAIR * 0x10001;
    return (pairs | pairs >> 2 * GAP) & 0xffff;
}

void sample_secret(uint8_t bytes[ENCODED_BYTES(SECRET_BITS)], const uint8_t seed[DIGEST_BYTES],
                   unsigned index) {
    struct sponge sponge;
    uint32_t nibbles[(N + NIBBLES_IN_A_WORD) / 4];
    sample_start(&sponge, SHAKE256_RATE, seed, DIGEST_BYTES, index);
    sample_nibbles_in_range((uint8_t *)nibbles, &sponge);
    UNROLLED(2)
    for (const uint32_t *in = nibbles; in != nibbles + N / 4; in += 2) {
        uint32_t fields = secret_fields(in[0]) | secret_fields(in[1]) << 4 * SECRET_BITS;
        UNROLLED(4)
        for (size_t i = 0; i < SECRET_BITS; i++, fields >>= 8) *bytes++ = (uint8_t)fields;
    }
}

void sample_mask(uint8_t bytes[ENCODED_BYTES(Z_BITS)], const uint8_t seed[DIGEST_BYTES],
                 unsigned index) {
    struct sponge sponge;
    sample_start(&sponge, SHAKE256_RATE, seed, DIGEST_BYTES, index);
    sponge_squeeze(&sponge, bytes, ENCODED_BYTES(Z_BITS));
}

void sample_challenge(poly *c, const uint8_t commitment[COMMITMENT_BYTES]) {
    struct sponge sponge;
    sponge_start(&sponge, SHAKE256_RATE);
    sponge_absorb(&sponge, commitment, COMMITMENT_BYTES);
    sponge_finish(&sponge, SHAKE_SUFFIX);

    EACH_COEFFICIENT(n) c->at[n] = 0;
    uint64_t signs;
    sponge_squeeze(&sponge, &signs, sizeof signs);
    for (size_t i = N - TAU; i < N;) {
        uint8_t places[8];
        sponge_squeeze(&sponge, places, sizeof places);
        for (size_t j = 0; j < sizeof places && i < N; j++) {
            if (places[j] > i) continue;
            c->at[i++] = c->at[places[j]];
            c->at[places[j]] = 1 - 2 * (int32_t)(signs & 1);
            signs >>= 1;
        }
    }
}
