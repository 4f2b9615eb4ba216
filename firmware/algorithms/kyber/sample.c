#include "sample.h"

void sample_matrix_prepare(struct seed *rho, const uint8_t bytes[SEED_BYTES]) {
    symmetric_prepare(rho, bytes);
}

typedef uint16_t __attribute__((may_alias)) coefficient;

/* Stores every candidate, and steps past those that are accepted. That is quicker than a branch. */
ALWAYS_INLINE coefficient *offer(coefficient *out, uint32_t candidate) {
    *out = (uint16_t)candidate;
    return out + (candidate < KYBER_Q);
}

ALWAYS_INLINE coefficient *offer_group(coefficient *out, const uint32_t *group) {
    const uint32_t w0 = group[0], w1 = group[1], w2 = group[2];
    out = offer(offer(out, w0 & 0xfff), w0 >> 12 & 0xfff);
    out = offer(offer(out, (w0 >> 24 | w1 << 8) & 0xfff), w1 >> 4 & 0xfff);
    out = offer(offer(out, w1 >> 16 & 0xfff), (w1 >> 28 | w2 << 4) & 0xfff);
    return offer(offer(out, w2 >> 8 & 0xfff), w2 >> 20);
}

#ifdef XOF_READ_GROUPS
/* FIPS 203, algorithm 7, from the sponge's state itself. */
void sample_matrix_entry(poly *p, const struct seed *rho, unsigned indices) {
    struct xof xof;
    symmetric_xof_start(&xof, rho, indices);
    coefficient *out = (coefficient *)p, *const end = out + KYBER_N;
    do {
        uint32_t words[XOF_READ_GROUPS * GROUP_WORDS];
        symmetric_xof_read(&xof, words);
        out = offer_group(out, words);
        if (XOF_READ_GROUPS == 2 && out < end) out = offer_group(out, words + GROUP_WORDS);
    } while (out < end);
}
#else
/* The fewest bytes that could give the `missing` coefficients, after the `held` ones. */
ALWAYS_INLINE size_t bytes_to_squeeze(size_t missing, size_t held) {
    const size_t needed = (missing + GROUP_VALUES - 1) / GROUP_VALUES * 4 * GROUP_WORDS - held;
    if (XOF_UNIT_BYTES == XOF_MOST_BYTES || needed > XOF_MOST_BYTES) return XOF_MOST_BYTES;
    return (needed + XOF_UNIT_BYTES - 1) / XOF_UNIT_BYTES * XOF_UNIT_BYTES;
}

/* FIPS 203, algorithm 7. */
void sample_matrix_entry(poly *p, const struct seed *rho, unsigned indices) {
    struct xof xof;
    symmetric_xof_start(&xof, rho, indices);

    /* The words of an unfinished group wait just before the next ones from the XOF. */
    _Alignas(uint64_t) uint32_t buffer[GROUP_WORDS - 1 + XOF_MOST_BYTES / 4];
    uint32_t *const fresh = buffer + GROUP_WORDS - 1;
    size_t held = 0;
    coefficient *out = (coefficient *)p, *const end = out + KYBER_N;
    for (;;) {
        const size_t size = bytes_to_squeeze(end - out, 4 * held);
        symmetric_xof_squeeze(&xof, fresh, size);
        const uint32_t *group = fresh - held, *const limit = buffer + size / 4;
        while (group < limit) {
            out = offer_group(out, group);
            if (out >= end) return;
            group += GROUP_WORDS;
        }
        if (XOF_UNIT_BYTES % (4 * GROUP_WORDS) != 0) {
            held = limit + GROUP_WORDS - 1 - group;
            buffer[0] = limit[0], buffer[1] = limit[1];
        }
    }
}
#endif

void sample_noise(poly *p, unsigned eta, const struct seed *seed, unsigned nonce) {
    _Alignas(uint64_t) uint32_t random[ENCODED_BYTES(2 * KYBER_ETA1) / 4];
    symmetric_prf(random, ENCODED_BYTES(2 * eta), seed, nonce);
    (KYBER_ETA1 == 3 && eta == 3 ? sample_cbd3 : sample_cbd2)(p, (const uint8_t *)random);
}
