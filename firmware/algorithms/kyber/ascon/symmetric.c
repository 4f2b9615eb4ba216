/* Ascon-XOF v1.2 in every role, with no domain separation, as in the thesis's Kyber-Ascon. */
#include "symmetric.h"

/* The first bit after the message. Words are big-endian. */
enum { PADDING = 0x80 };

static void sponge_start(struct xof *xof, const uint8_t *in, size_t size) {
    /* The permutation of the IV, 0x00400c0000000000, and four words of zeros. */
    xof->state[0] = ascon_to_lane(0xb57e273b814cd416);
    xof->state[1] = ascon_to_lane(0x2b51042562ae2420) ^ ascon_zero(1);
    xof->state[2] = ascon_to_lane(0x66a3a7768ddf2218) ^ ascon_zero(2);
    xof->state[3] = ascon_to_lane(0x5aad0a7a8153650c) ^ ascon_zero(3);
    xof->state[4] = ascon_to_lane(0x4f3e0e32539493b6) ^ ascon_zero(4);
    sponge_absorb(xof, in, size);
}

/* `last` is the first half of the last block. */
static void sponge_branch(struct xof *xof, const struct seed *seed, uint32_t last) {
    *xof = seed->absorbed;
    xof->state[0] ^= ascon_to_lane((uint64_t)last << 32);
}

static void sponge_hash(uint8_t *out, size_t out_size, const uint8_t *in, size_t size) {
    struct xof xof;
    sponge_start(&xof, in, size);
    xof.state[0] ^= ascon_to_lane((uint64_t)PADDING << 56);
    sponge_squeeze(&xof, out, out_size);
}

void symmetric_h(uint8_t out[SEED_BYTES], const uint8_t *in, size_t size) {
    sponge_hash(out, SEED_BYTES, in, size);
}

void symmetric_g(uint8_t out[2 * SEED_BYTES], const uint8_t *in, size_t size) {
    sponge_hash(out, 2 * SEED_BYTES, in, size);
}

void symmetric_kdf(uint8_t out[SEED_BYTES], const uint8_t in[2 * SEED_BYTES]) {
    sponge_hash(out, SEED_BYTES, in, 2 * SEED_BYTES);
}

void symmetric_prepare(struct seed *seed, const uint8_t bytes[SEED_BYTES]) {
    sponge_start(&seed->absorbed, bytes, SEED_BYTES);
}

void symmetric_prf(uint32_t *out, size_t size, const struct seed *seed, unsigned nonce) {
    struct xof xof;
    sponge_branch(&xof, seed, nonce << 24 | PADDING << 16);
    sponge_squeeze(&xof, out, size);
}

void symmetric_xof_start(struct xof *xof, const struct seed *seed, unsigned indices) {
    sponge_branch(xof, seed, indices << 24 | indices >> 8 << 16 | PADDING << 8);
}

void symmetric_xof_squeeze(struct xof *xof, uint32_t *out, size_t size) {
    sponge_squeeze(xof, out, size);
}
