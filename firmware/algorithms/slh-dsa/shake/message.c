/* PRF_msg and H_msg of the SHAKE sets (FIPS 205, section 11.1). */
#include "slh_hashes.h"
#include "sponge.h"

/* SHAKE256 of n bytes, a further string, and the data. */
static void hash_data(uint8_t *output, size_t output_size, const uint8_t *first,
                      const uint8_t *second, size_t second_size, const struct signed_data *data) {
    const uint8_t prefix[] = {0, (uint8_t)data->context_size};
    struct sponge sponge;
    sponge_start(&sponge, SHAKE256_RATE);
    sponge_absorb(&sponge, first, NODE_BYTES);
    sponge_absorb(&sponge, second, second_size);
    sponge_absorb(&sponge, prefix, sizeof prefix);
    sponge_absorb(&sponge, data->context, data->context_size);
    sponge_absorb(&sponge, data->message, data->message_size);
    sponge_finish(&sponge, SHAKE_SUFFIX);
    sponge_squeeze(&sponge, output, output_size);
}

void slh_message_randomizer(uint8_t *randomizer, const uint8_t *sk_prf, const uint8_t *randomness,
                            const struct signed_data *data) {
    hash_data(randomizer, NODE_BYTES, sk_prf, randomness, NODE_BYTES, data);
}

void slh_message_digest(uint8_t digest[DIGEST_BYTES], const uint8_t *randomizer, const uint8_t *pk,
                        const struct signed_data *data) {
    hash_data(digest, DIGEST_BYTES, randomizer, pk, PUBLIC_KEY_BYTES, data);
}
