/* The symmetric functions from SHA-3 and SHAKE (FIPS 203, section 4.1), with XKeccak. The unit ends
 * each block by itself, and all sizes but that of a last word are multiples of 32 bytes. */
#include "symmetric.h"

enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136, SHA3_256_RATE = 136, SHA3_512_RATE = 72 };

/* The byte after the message: the domain's bits, then the padding's first one bit. */
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

/* The pairs of words that a loop moves in each pass. */
enum { PAIRS = XKECCAK_UNROLLED ? SEED_BYTES / 8 : 1 };

#if XKECCAK_UNROLLED
#define SPONGE_STEP ALWAYS_INLINE
#else
#define SPONGE_STEP static __attribute__((noinline))
#endif

SPONGE_STEP void sponge_absorb(const uint8_t *bytes, size_t size) {
    const buffer_word *in = (const buffer_word *)bytes, *const end = in + size / 4;
    do {
        _Pragma("GCC unroll 4") for (size_t i = 0; i < PAIRS; i++, in += 2) {
            const uint32_t low = in[0], high = in[1];
            keccak_absorb(low);
            keccak_absorb(high);
        }
    } while (in != end);
}

SPONGE_STEP void sponge_squeeze(void *bytes, size_t size) {
    buffer_word *out = bytes, *const end = out + size / 4;
    do {
        _Pragma("GCC unroll 4") for (size_t i = 0; i < PAIRS; i++, out += 2) {
            out[0] = keccak_squeeze();
            out[1] = keccak_squeeze();
        }
    } while (out != end);
}

/* Takes a whole input: `size` bytes, and then `last`, which ends in the suffix. */
SPONGE_STEP void sponge_take(size_t rate, const uint8_t *in, size_t size, uint32_t last) {
    keccak_init(XKECCAK_MODE(rate, 0));
    sponge_absorb(in, size);
    keccak_absorb(last);
    keccak_pad(rate);
}

void symmetric_h(uint8_t out[SEED_BYTES], const uint8_t *in, size_t size) {
    sponge_take(SHA3_256_RATE, in, size, SHA3_SUFFIX);
    sponge_squeeze(out, SEED_BYTES);
}

void symmetric_g(uint8_t out[2 * SEED_BYTES], const uint8_t *in, size_t size) {
    const uint32_t last = size % 8 ? in[size - 1] | SHA3_SUFFIX << 8 : SHA3_SUFFIX;
    sponge_take(SHA3_512_RATE, in, size & -8, last);
    sponge_squeeze(out, 2 * SEED_BYTES);
}

void symmetric_kdf(uint8_t out[SEED_BYTES], const uint8_t in[2 * SEED_BYTES]) {
    sponge_take(SHAKE256_RATE, in, 2 * SEED_BYTES, SHAKE_SUFFIX);
    sponge_squeeze(out, SEED_BYTES);
}

void symmetric_j(uint8_t out[SEED_BYTES], const uint8_t z[SEED_BYTES], const uint8_t *ciphertext) {
    keccak_init(XKECCAK_MODE(SHAKE256_RATE, 0));
    sponge_absorb(z, SEED_BYTES);
    sponge_absorb(ciphertext, CIPHERTEXT_BYTES);
    keccak_absorb(SHAKE_SUFFIX);
    keccak_pad(SHAKE256_RATE);
    sponge_squeeze(out, SEED_BYTES);
}

void symmetric_prepare(struct seed *seed, const uint8_t bytes[SEED_BYTES]) { seed->bytes = bytes; }

void symmetric_prf(uint32_t *out, size_t size, const struct seed *seed, unsigned nonce) {
    sponge_take(SHAKE256_RATE, seed->bytes, SEED_BYTES, nonce | SHAKE_SUFFIX << 8);
    sponge_squeeze(out, size);
}

void symmetric_xof_start(struct xof *xof, const struct seed *seed, unsigned indices) {
    (void)xof;
    sponge_take(SHAKE128_RATE, seed->bytes, SEED_BYTES, indices | SHAKE_SUFFIX << 16);
}
