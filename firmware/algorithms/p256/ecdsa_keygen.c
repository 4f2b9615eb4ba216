/* An ECDSA key pair from a seed. It needs no hash. */
#include "p256.h"
#include "products.h"

#include "signature.h"

enum { KEY_SEED_BYTES = NUMBER_BYTES + 8 };

/* FIPS 186-5, A.2.1: d = seed mod (n - 1) + 1, for a seed with 64 extra bits. Each pass takes in
 * a word. The word that it pushes out is worth 2^256 - (n - 1) each, which is below 2^224. */
static void private_key_derive(number d, const uint8_t *seed) {
    number modulus, excess;
    uint8_t bytes[KEY_SEED_BYTES];
    number_subtract(modulus, p256_order.value, number_one, 0);
    memcpy(bytes, seed, sizeof bytes);
    for (uint8_t *top = bytes; top != bytes + KEY_SEED_BYTES - NUMBER_BYTES; top += 4) {
        limb carry = 0, word = load32_be(top);
        number_subtract(excess, number_zero, modulus, 0);
        for (unsigned i = 0; i < LIMBS; i++) excess[i] = multiply_add(&carry, word, excess[i], 0);
        ASSERT_BOUND(carry == 0);
        number_read_be(d, top + 4);
        modular_reduce_once(d, 0, modulus);
        modular_add(d, d, excess, modulus);
        number_write_be(top + 4, d, -1);
    }
    number_add(d, d, number_one, 0);
}

int signature_keygen(uint8_t *pk, uint8_t *sk, const uint8_t *key_seed) {
    number d;
    private_key_derive(d, key_seed);
    number_write_be(sk, d, -1);
    public_key_write(pk, d, -1);
    return 0;
}
