/* Whole blocks of Ascon-XOF v1.2, whose words are big-endian. */
#include "symmetric.h"

void sponge_absorb(struct xof *xof, const uint8_t *in, size_t size) {
    const uint8_t *const end = in + size;
    do {
        xof->state[0] ^= ascon_to_lane((uint64_t)load32_be(in) << 32 | load32_be(in + 4));
        ascon_p12(xof->state);
    } while ((in += 8) != end);
}

ALWAYS_INLINE void store_big_endian(uint8_t *p, uint32_t x) {
    p[0] = (uint8_t)(x >> 24), p[1] = (uint8_t)(x >> 16), p[2] = (uint8_t)(x >> 8);
    p[3] = (uint8_t)x;
}

void sponge_squeeze(struct xof *xof, void *out, size_t size) {
    uint8_t *block = out, *const end = block + size;
    do {
        ascon_p12(xof->state);
        const uint64_t word = ascon_from_lane(xof->state[0]);
        store_big_endian(block, (uint32_t)(word >> 32));
        store_big_endian(block + 4, (uint32_t)word);
    } while ((block += 8) != end);
}
