/* Camellia with a 128-bit key (RFC 3713). A 64-bit value is two words, the high one first. */
#include "cipher_kit.h"
#include "look_up.h"

#include "camellia_f.h"

enum { SUBKEYS = 26 };

/* An even number of Feistel rounds. */
INLINE_IF_FAST void camellia_rounds(table_base tables, uint32_t d[4], const uint32_t *key,
                                    unsigned rounds) {
    uint32_t from[2] = {d[0], d[1]}, to[2] = {d[2], d[3]};
    UNROLL_IF_FAST
    for (unsigned round = 0; round != rounds; round++, key += 2) {
        add_f(tables, to, from[0] ^ key[0], from[1] ^ key[1]);
        swap_words(&from[0], &to[0]), swap_words(&from[1], &to[1]);
    }
    d[0] = from[0], d[1] = from[1], d[2] = to[0], d[3] = to[1];
}

/* Section 2.2: the bit at which each subkey starts, from the top of KL or KA, in the order of use.
 */
#define KL(rotation, half) ((rotation + 64 * half) % 128)
#define KA(rotation, half) (128 + KL(rotation, half))
#define BOTH_HALVES(source, rotation) source(rotation, 0), source(rotation, 1)

static const uint8_t subkey_starts[SUBKEYS] = {
    BOTH_HALVES(KL, 0),   /* kw1, kw2 */
    BOTH_HALVES(KA, 0),   /* k1, k2 */
    BOTH_HALVES(KL, 15),  /* k3, k4 */
    BOTH_HALVES(KA, 15),  /* k5, k6 */
    BOTH_HALVES(KA, 30),  /* ke1, ke2 */
    BOTH_HALVES(KL, 45),  /* k7, k8 */
    KA(45, 0),            /* k9 */
    KL(60, 1),            /* k10 */
    BOTH_HALVES(KA, 60),  /* k11, k12 */
    BOTH_HALVES(KL, 77),  /* ke3, ke4 */
    BOTH_HALVES(KL, 94),  /* k13, k14 */
    BOTH_HALVES(KA, 94),  /* k15, k16 */
    BOTH_HALVES(KL, 111), /* k17, k18 */
    BOTH_HALVES(KA, 111), /* kw3, kw4 */
};

/* Sigma1 to Sigma4. */
static const uint32_t sigma[8] = {0xa09e667f, 0x3bcc908b, 0xb67ae858, 0x4caa73b2,
                                  0xc6ef372f, 0xe94f82be, 0x54ff53a5, 0xf1d36f1c};

/* The 32 bits from `start`, of a 128-bit ring. */
ALWAYS_INLINE uint32_t ring_word(const uint32_t ring[4], unsigned start) {
    const unsigned word = start / 32, bit = start % 32;
    return ring[word % 4] << bit | ring[(word + 1) % 4] >> 1 >> (31 - bit);
}

/* Decryption takes the subkeys in reverse, but each pair of whitening keys in order. */
ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    const table_base tables = base_of(camellia_tables);
    uint32_t keys[2][4], *const kl = keys[0], *const ka = keys[1];
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 4; i++) ka[i] = kl[i] = load_unaligned_be(key + 4 * i);
    camellia_rounds(tables, ka, sigma, 2);
    ka[0] ^= kl[0], ka[1] ^= kl[1], ka[2] ^= kl[2], ka[3] ^= kl[3];
    camellia_rounds(tables, ka, sigma + 4, 2);

    UNROLL_IF_FAST
    for (unsigned i = 0; i != SUBKEYS; i++, schedule += 2) {
        const unsigned is_whitening = i < 2 || i >= SUBKEYS - 2;
        const unsigned start =
            subkey_starts[direction == FORWARD ? i : (SUBKEYS - 1 - i) ^ is_whitening];
        schedule[0] = ring_word(keys[start / 128], start);
        schedule[1] = ring_word(keys[start / 128], start + 32);
    }
}

ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    (void)direction;
    const table_base tables = base_of(camellia_tables);
    uint32_t d[4];
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 4; i++) d[i] = swap_bytes(in[i]) ^ schedule[i];

    UNROLL_IF_FAST
    for (unsigned group = 0; group != 3; group++) {
        camellia_rounds(tables, d, schedule + 4, 6);
        schedule += 16;
        if (group == 2) break;
        /* FL and its inverse, section 2.4.2. */
        d[1] ^= rotate_left(d[0] & schedule[0], 1), d[0] ^= d[1] | schedule[1];
        d[2] ^= d[3] | schedule[3], d[3] ^= rotate_left(d[2] & schedule[2], 1);
    }

    UNROLL_IF_FAST
    for (unsigned i = 0; i != 4; i++) out[i] = swap_bytes(d[i ^ 2] ^ schedule[i]);
}
