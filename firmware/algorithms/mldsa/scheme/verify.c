/* ML-DSA.Verify (FIPS 204, algorithms 3 and 8). All its data is public. */
#include "coding.h"
#include "hashes.h"
#include "product.h"
#include "rounding.h"

/* The conditions of algorithm 21, by which hints have only one encoding. */
static bool hints_are_well_formed(const struct signature *signature) {
    const uint8_t *const positions = signature->hint_positions;
    size_t at = 0;
    for (size_t i = 0; i < K; i++) {
        const size_t first = at, end = signature->hint_ends[i];
        if (end < first || end > OMEGA) return false;
        for (; at < end; at++) {
            if (at > first && positions[at - 1] >= positions[at]) return false;
        }
    }
    for (; at < OMEGA; at++) {
        if (positions[at] != 0) return false;
    }
    return true;
}

/* Algorithm 40: moves w to the middle of the neighbouring interval. */
static void use_hint(int32_t *w) {
    const struct parts parts = decompose(*w);
    int32_t high = parts.high + (parts.low > 0 ? 1 : -1);
    if (high < 0) high = HIGH_VALUES - 1;
    if (high == HIGH_VALUES) high = 0;
    *w = high * 2 * GAMMA2;
}

/* XKeccak holds one sponge, so the commitment's waits in memory while the matrix is sampled. */
ALWAYS_INLINE void row_beside_a_sponge(poly *out, const struct product *product, size_t row,
                                       const uint8_t *t1) {
#ifdef SPONGE_IN_UNIT
    uint32_t saved[XKECCAK_SAVED_WORDS];
    xkeccak_save(saved);
    product_row(out, product, row, t1);
    xkeccak_restore(saved);
#else
    product_row(out, product, row, t1);
#endif
}

int signature_verify(const uint8_t *bytes, size_t signature_size, const uint8_t *pk, size_t pk_size,
                     const struct signed_data *data) {
    const struct signature *const signature = (const struct signature *)bytes;
    const struct public_key *const key = (const struct public_key *)pk;
    if (signature_size != sizeof *signature || pk_size != sizeof *key) return -1;
    if (data->context_size > MOST_CONTEXT_BYTES || !hints_are_well_formed(signature)) return -1;

    struct product product;
    poly p;
    product_start(&product, key->rho, signature->z, sizeof signature->z[0], poly_decode_z);
    for (size_t j = 0; j < L; j++) {
        poly_decode_z(&p, signature->z[j]);
        if (poly_reaches(&p, GAMMA1 - BETA)) return -1;
        product_set_entry(&product, j, &p);
    }
    product_set_challenge(&product, signature->commitment);

    /* tr, then mu, then the commitment, each while the polynomial is not in use. */
    uint8_t *const digest = (uint8_t *)&p;
    struct sponge sponge;
    hash_public_key(digest, key);
    hash_message(digest, digest, data);
    hash_start(&sponge, digest, DIGEST_BYTES);
    for (size_t i = 0, hint = 0; i < K; i++) {
        row_beside_a_sponge(&p, &product, i, key->t1[i]);
        while (hint < signature->hint_ends[i]) use_hint(&p.at[signature->hint_positions[hint++]]);
        absorb_high_part(&sponge, &p, poly_encode_high);
    }
    hash_finish(&sponge, digest, COMMITMENT_BYTES);

    for (size_t i = 0; i < COMMITMENT_BYTES; i++) {
        if (digest[i] != signature->commitment[i]) return -1;
    }
    return 0;
}
