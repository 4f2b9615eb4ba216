/* Ascon-AEAD128 (SP 800-232, section 4.1) and Ascon-128 of v1.2 in C, for RV64 and RV32E. */
#include "aead.h"
#include "sponge.h"

/* Key, nonce and tag are each two words. */
enum { PAIR_BYTES = 16 };

/* The last bit of the state separates the associated data from the message. */
#define DOMAIN_BIT (ASCON_BIG_ENDIAN ? 1 : (uint64_t)1 << 63)

static void load_pair(uint64_t lanes[2], const uint8_t *bytes) {
    if (!is_aligned(bytes, NULL)) bytes = memcpy(lanes, bytes, PAIR_BYTES);
    for (unsigned i = 0; i < 2; i++) lanes[i] = ascon_to_lane(in_order(((buffer_pair *)bytes)[i]));
}

__attribute__((noinline)) static void add_pair(uint64_t lanes[2], const uint64_t key[2]) {
    lanes[0] ^= key[0];
    lanes[1] ^= key[1];
}

/* Leaves the bytes of the tag in state[3] and state[4]. */
ALWAYS_INLINE void process(uint64_t *state, const struct aead_parameters *parameters, uint8_t *out,
                           const uint8_t *in, size_t size, enum duplex_mode mode) {
    uint64_t key[2];
    load_pair(key, parameters->key);
    state[0] = ascon_to_lane(ASCON_IV);
    state[1] = key[0] ^ ascon_zero(1);
    state[2] = key[1] ^ ascon_zero(2);
    load_pair(&state[3], parameters->nonce);
    ascon_p12(state);
    add_pair(&state[3], key);

    if (parameters->ad_size != 0) {
        duplex(state, NULL, parameters->ad, parameters->ad_size, ABSORB);
        ASCON_P(ASCON_ROUNDS)(state);
    }
    state[4] ^= ascon_to_lane(DOMAIN_BIT);
    duplex(state, out, in, size, mode);

    add_pair(&state[RATE_LANES], key);
    ascon_p12(state);
    add_pair(&state[3], key);
    for (unsigned i = 3; i < ASCON_LANES; i++) state[i] = in_order(ascon_from_lane(state[i]));
}

void aead_encrypt(const struct aead_parameters *parameters, uint8_t *ciphertext,
                  const uint8_t *plaintext, size_t size, uint8_t *tag) {
    uint64_t state[ASCON_LANES];
    process(state, parameters, ciphertext, plaintext, size, ENCRYPT);
    memcpy(tag, &state[3], PAIR_BYTES);
}

int aead_decrypt(const struct aead_parameters *parameters, uint8_t *plaintext,
                 const uint8_t *ciphertext, size_t size, const uint8_t *tag) {
    uint64_t state[ASCON_LANES];
    process(state, parameters, plaintext, ciphertext, size, DECRYPT);
    memcpy(state, tag, PAIR_BYTES);
    if (((state[0] ^ state[3]) | (state[1] ^ state[4])) == 0) return 0;
    for (size_t i = 0; i < size; i++) plaintext[i] = 0;
    return -1;
}
