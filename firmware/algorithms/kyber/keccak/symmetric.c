/* The symmetric functions from SHA-3 and SHAKE (FIPS 203, section 4.1). Every input is 32 bytes,
 * then whole lanes, then at most two bytes, so nothing here moves single bytes. */
#include "symmetric.h"

enum { SEED_LANES = SEED_BYTES / 8 };
enum { SHAKE256_LANES = 17, SHA3_256_LANES = 17, SHA3_512_LANES = 9 };

/* The byte after the message: the domain's bits, then the padding's first one bit. */
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

/* Absorbs `seed`, `size` bytes of `rest`, and `last`, which ends in the suffix. The permutation of
 * the last block is left to sponge_squeeze. */
static void sponge_absorb(uint32_t *state, size_t rate, const uint8_t *seed, const uint8_t *rest,
                          size_t size, uint32_t last) {
    uint32_t *lane = state;
    do {
        lane[0] = lane[1] = lane[2] = lane[3] = lane[4] = 0;
    } while ((lane += 5) != state + KECCAK_WORDS);

    const buffer_word *in = (const buffer_word *)seed;
    size_t index = 0, count = SEED_LANES, left = size / 8;
    do {
        const buffer_word *const end = in + 2 * count;
        lane = state + 2 * index;
        do {
            keccak_xor_lane(lane, 0, (uint64_t)in[1] << 32 | in[0]);
            lane += 2, in += 2;
        } while (in != end);
        index += count;
        if (index == rate) {
            keccak_permute(state);
            index = 0;
        }
        count = left < rate - index ? left : rate - index;
        left -= count;
        in = (const buffer_word *)rest;
        rest += 8 * count;
    } while (count != 0);
    keccak_xor_lane(state, index, last);
    keccak_xor_lane(state, rate - 1, (uint64_t)1 << 63);
}

/* At most one block. */
static void sponge_squeeze(uint32_t *state, void *out, size_t size) {
    keccak_permute(state);
    buffer_word *word = out, *const end = word + size / 4;
    do {
        const uint64_t lane = keccak_get_lane(state, 0);
        word[0] = (uint32_t)lane, word[1] = (uint32_t)(lane >> 32);
        state += 2, word += 2;
    } while (word != end);
}

void symmetric_h(uint8_t out[SEED_BYTES], const uint8_t *in, size_t size) {
    struct xof sponge;
    sponge_absorb(sponge.state, SHA3_256_LANES, in, in + SEED_BYTES, size - SEED_BYTES,
                  SHA3_SUFFIX);
    sponge_squeeze(sponge.state, out, SEED_BYTES);
}

void symmetric_g(uint8_t out[2 * SEED_BYTES], const uint8_t *in, size_t size) {
    struct xof sponge;
    const uint32_t last = size % 8 ? in[size - 1] | SHA3_SUFFIX << 8 : SHA3_SUFFIX;
    sponge_absorb(sponge.state, SHA3_512_LANES, in, in + SEED_BYTES, size - SEED_BYTES, last);
    sponge_squeeze(sponge.state, out, 2 * SEED_BYTES);
}

ALWAYS_INLINE void shake256(uint8_t *out, const uint8_t *seed, const uint8_t *rest, size_t size) {
    struct xof sponge;
    sponge_absorb(sponge.state, SHAKE256_LANES, seed, rest, size, SHAKE_SUFFIX);
    sponge_squeeze(sponge.state, out, SEED_BYTES);
}

void symmetric_kdf(uint8_t out[SEED_BYTES], const uint8_t in[2 * SEED_BYTES]) {
    shake256(out, in, in + SEED_BYTES, SEED_BYTES);
}

void symmetric_j(uint8_t out[SEED_BYTES], const uint8_t z[SEED_BYTES], const uint8_t *ciphertext) {
    shake256(out, z, ciphertext, CIPHERTEXT_BYTES);
}

void symmetric_prepare(struct seed *seed, const uint8_t bytes[SEED_BYTES]) { seed->bytes = bytes; }

void symmetric_prf(uint32_t *out, size_t size, const struct seed *seed, unsigned nonce) {
    enum { RATE_BYTES = 8 * SHAKE256_LANES };
    struct xof sponge;
    sponge_absorb(sponge.state, SHAKE256_LANES, seed->bytes, seed->bytes, 0,
                  nonce | SHAKE_SUFFIX << 8);
    if (size > RATE_BYTES) {
        sponge_squeeze(sponge.state, out, RATE_BYTES);
        out += RATE_BYTES / 4, size -= RATE_BYTES;
    }
    sponge_squeeze(sponge.state, out, size);
}

void symmetric_xof_start(struct xof *xof, const struct seed *seed, unsigned indices) {
    sponge_absorb(xof->state, SHAKE128_LANES, seed->bytes, seed->bytes, 0,
                  indices | SHAKE_SUFFIX << 16);
#if KYBER_XOF_IN_PLACE
    xof->next_lane = SHAKE128_LANES;
#endif
}

void symmetric_xof_squeeze(struct xof *xof, uint32_t *out, size_t size) {
    sponge_squeeze(xof->state, out, size);
}
