/* Between polynomials and bytes, in rolled loops. One routine serves every width. */
#include "poly.h"

/* Four samples in each pass. */
ALWAYS_INLINE void cbd(poly *p, const uint8_t *bytes, unsigned eta) {
    uint32_t *out = p->words;
    do {
        const uint32_t bits = bytes[0] | bytes[1] << 8 | (eta == 3 ? bytes[2] << 16 : 0);
        const uint32_t prepared = cbd_prepare(bits, eta);
        out[0] = cbd_lanes(prepared, eta);
        out[1] = cbd_lanes(prepared >> 4 * eta, eta);
        out += 2, bytes += eta;
    } while (out != p->words + POLY_WORDS);
}

void sample_cbd2(poly *p, const uint8_t *bytes) { cbd(p, bytes, 2); }
void sample_cbd3(poly *p, const uint8_t *bytes) { cbd(p, bytes, 3); }

void poly_encode(uint8_t *bytes, const poly *p) {
    const uint32_t *in = p->words;
    do {
        const uint32_t lanes = lanes_reduce(*in++);
        bytes[0] = (uint8_t)lanes;
        bytes[1] = (uint8_t)(lanes >> 8 | lanes >> 12);
        bytes[2] = (uint8_t)(lanes >> 20);
        bytes += 3;
    } while (in != p->words + POLY_WORDS);
}

void poly_decode(poly *p, const uint8_t *bytes) {
    uint32_t *out = p->words;
    do {
        const uint32_t middle = bytes[1] << 8 | bytes[1] << 12;
        const uint32_t lanes = (middle & 0x000f0f00) | bytes[0] | bytes[2] << 20;
        *out++ = lanes_from_12_bits(lanes);
        bytes += 3;
    } while (out != p->words + POLY_WORDS);
}

/* `used` bits of `word` are filled. */
static __attribute__((noinline)) void poly_compress(uint8_t *bytes, const poly *p, unsigned bits) {
    buffer_word *out = (buffer_word *)bytes;
    const uint16_t *in = p->coefficients;
    uint32_t word = 0;
    unsigned used = 0;
    do {
        const uint32_t pair = lane_compress(in[0], bits) | lane_compress(in[1], bits) << bits;
        word |= pair << used;
        used += 2 * bits;
        if (used >= 32) {
            *out++ = word;
            used -= 32;
            word = pair >> (2 * bits - used);
        }
        in += 2;
    } while (in != p->coefficients + KYBER_N);
}

/* `left` bits of `word` are unread. */
static __attribute__((noinline)) void poly_decompress(poly *p, const uint8_t *bytes,
                                                      unsigned bits) {
    const buffer_word *in = (const buffer_word *)bytes;
    const uint32_t mask = (1 << bits) - 1, half = 1 << (bits - 1);
    uint16_t *out = p->coefficients;
    uint32_t word = 0;
    unsigned left = 0;
    do {
        uint32_t pair = word;
        word >>= 2 * bits;
        if (left < 2 * bits) {
            pair |= *in << left;
            word = *in++ >> (2 * bits - left);
            left += 32;
        }
        left -= 2 * bits;
        out[0] = (uint16_t)(((pair & mask) * KYBER_Q + half) >> bits);
        out[1] = (uint16_t)(((pair >> bits & mask) * KYBER_Q + half) >> bits);
        out += 2;
    } while (out != p->coefficients + KYBER_N);
}

#define DEFINE_WIDTH(d)                                                                            \
    void poly_compress_##d(uint8_t *bytes, const poly *p) { poly_compress(bytes, p, d); }          \
    void poly_decompress_##d(poly *p, const uint8_t *bytes) { poly_decompress(p, bytes, d); }
FOR_EACH_WIDTH(DEFINE_WIDTH)
