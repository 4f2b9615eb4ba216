/* ML-DSA.KeyGen_internal (FIPS 204, algorithm 6). */
#include "coding.h"
#include "hashes.h"
#include "product.h"
#include "sample.h"

struct seeds {
    _Alignas(uint32_t) uint8_t rho[SEED_BYTES];
    uint8_t secret_seed[DIGEST_BYTES], signing_seed[SEED_BYTES];
};

__attribute__((noinline)) static void expand_seed(struct seeds *seeds, const uint8_t *key_seed) {
    const uint8_t dimensions[] = {K, L};
    struct sponge sponge;
    hash_start(&sponge, key_seed, SEED_BYTES);
    sponge_absorb(&sponge, dimensions, sizeof dimensions);
    hash_finish(&sponge, seeds, sizeof *seeds);
}

int signature_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *key_seed) {
    struct public_key *const public_key = (struct public_key *)pk;
    struct secret_key *const secret_key = (struct secret_key *)sk;
    struct seeds seeds;
    expand_seed(&seeds, key_seed);
    memcpy(public_key->rho, seeds.rho, SEED_BYTES);
    memcpy(secret_key->rho, seeds.rho, SEED_BYTES);
    memcpy(secret_key->signing_seed, seeds.signing_seed, SEED_BYTES);

    struct product product;
    poly p;
    product_start(&product, seeds.rho, secret_key->s, sizeof secret_key->s[0], poly_decode_secret);
    for (size_t i = 0; i < L + K; i++) {
        sample_secret(secret_key->s[i], seeds.secret_seed, i);
        if (i >= L) continue;
        poly_decode_secret(&p, secret_key->s[i]);
        product_set_entry(&product, i, &p);
    }
    for (size_t i = 0; i < K; i++) {
        product_row(&p, &product, i, NULL);
        poly_encode_t(public_key->t1[i], secret_key->t0[i], &p, secret_key->s[L + i]);
    }
    hash_public_key(secret_key->tr, public_key);
    return 0;
}
