/* Each encoding is a function of one coefficient, which the style's `pack` or `unpack` applies. */
#include "tuning.h"

#include "coding.h"
#include "fields.h"
#include "rounding.h"

static inline void take_secret(int32_t *s, int32_t field) { *s = ETA - field; }
static inline void add_secret(int32_t *sum, int32_t field) { *sum += ETA - field; }
static inline void add_upper_secret(int32_t *sum, int32_t field) {
    *sum += (ETA - field) * PAIR_UNIT;
}

void poly_decode_secret(poly *s, const uint8_t *bytes) {
    unpack_fields(s, bytes, SECRET_BITS, take_secret);
}

void poly_decode_pair(poly *pair, const struct secret_key *key, size_t i) {
    poly_decode_secret(pair, key->s[L + i]);
    if (i < L) unpack_fields(pair, key->s[i], SECRET_BITS, add_upper_secret);
}

/* Eight fields at a time. 2 eta is a field's top bit, so a larger one has that bit and another. */
bool poly_secrets_are_malformed(const struct secret_key *key) {
    const uint32_t ones = ETA == 2 ? 0x249249 : 0x11111111;
    const uint32_t tops = ones * 2 * ETA, others = tops - ones;
    const uint8_t *bytes = (const uint8_t *)key->s, *const end = bytes + sizeof key->s;
    uint32_t any = 0;
    for (; bytes != end; bytes += SECRET_BITS) {
        /* With fields of three bits, the fourth byte is not looked at. t0 follows the last. */
        const uint32_t fields = load32_le(bytes);
        any |= ((fields & others) + others) & fields;
    }
    return any & tops;
}

/* Algorithm 35. Once t is rounded up like this, its low bits are t0 + 2^12 - 1. */
static inline uint32_t give_t1(int32_t *t) {
    *t = canonical(*t) + (1 << (DROPPED_BITS - 1)) - 1;
    return *t >> DROPPED_BITS;
}
static inline uint32_t give_t0(int32_t *t) { return ~*t & ((1 << T0_BITS) - 1); }
static inline void take_t0(int32_t *t0, int32_t field) { *t0 = (1 << (T0_BITS - 1)) - field; }
static inline void take_minus_t1(int32_t *t1, int32_t field) { *t1 = -(field << DROPPED_BITS); }

void poly_encode_t(uint8_t *t1, uint8_t *t0, poly *t, const uint8_t *s2) {
#ifdef FIELDS_BY_INDEX
    UNROLLED(1)
    for (const int32_t *c = t->at; c != t->at + N; c += 32) {
        uint32_t t1_word = 0, t0_word = 0, s2_word = 0;
        UNROLLED(32)
        for (unsigned i = 0; i < 32; i++) {
            int32_t sum = c[i];
            add_secret(&sum, get_field((const buffer_word *)s2, &s2_word, SECRET_BITS, i));
            put_field((buffer_word *)t1, &t1_word, T1_BITS, i, give_t1(&sum));
            put_field((buffer_word *)t0, &t0_word, T0_BITS, i, give_t0(&sum));
        }
        t1 += 4 * T1_BITS, t0 += 4 * T0_BITS, s2 += 4 * SECRET_BITS;
    }
#else
    unpack_fields(t, s2, SECRET_BITS, add_secret);
    pack_fields(t1, t, T1_BITS, give_t1);
    pack_fields(t0, t, T0_BITS, give_t0);
#endif
}

void poly_decode_t0(poly *t0, const uint8_t *bytes) { unpack_fields(t0, bytes, T0_BITS, take_t0); }

void poly_decode_minus_t1(poly *t1, const uint8_t *bytes) {
    unpack_fields(t1, bytes, T1_BITS, take_minus_t1);
}

static inline uint32_t give_z(int32_t *z) { return GAMMA1 - *z; }
static inline void take_z(int32_t *z, int32_t field) { *z = GAMMA1 - field; }
static inline void add_z(int32_t *sum, int32_t field) { *sum += GAMMA1 - field; }

void poly_encode_z(uint8_t *bytes, poly *z) { pack_fields(bytes, z, Z_BITS, give_z); }
void poly_decode_z(poly *z, const uint8_t *bytes) { unpack_fields(z, bytes, Z_BITS, take_z); }
void poly_add_z(poly *sum, const uint8_t *bytes) { unpack_fields(sum, bytes, Z_BITS, add_z); }

static inline uint32_t give_high(int32_t *w) { return high_bits(*w); }
static inline uint32_t give_high_and_join(int32_t *w) {
    const struct parts parts = decompose(*w);
    *w = join(parts);
    return parts.high;
}

void poly_encode_high(uint8_t *bytes, poly *w) { pack_fields(bytes, w, W1_BITS, give_high); }
void poly_decompose(uint8_t *bytes, poly *w) { pack_fields(bytes, w, W1_BITS, give_high_and_join); }
