/* ECDSA of FIPS 186-5, section 6, with SHA-256. R is the 2^256 of modular.h. */
#include "nonce.h"

#include "sha2_stream.h"
#include "signature.h"

enum { SIGNATURE_BYTES = 2 * NUMBER_BYTES };

static void scalar_multiply(number r, const number a, const number b) {
    modular_multiply(r, a, b, &p256_order);
}

/* The message's hash, modulo n. */
static void hash_to_scalar(number e, const struct signed_data *data) {
    struct sha2 hash;
    uint8_t digest[NUMBER_BYTES];
    sha2_init(&hash);
    sha2_update(&hash, data->message, data->message_size);
    sha2_final(&hash, digest, sizeof digest);
    number_read_be(e, digest);
    modular_reduce_once(e, 0, p256_order.value);
}

/* False if k is of no use, which has a chance of 2^-32, and shows nothing of the next k. */
static bool sign_with_nonce(number r, number s, const number k, const number d, const number e) {
    if (!scalar_is_valid(k)) return false;
    struct jacobian p;
    point_multiply_base(&p, k);
    point_coordinates(&p.scaled, &p);
    number_copy(r, p.scaled.x);
    modular_reduce_once(r, 0, p256_order.value);

    number t;
    scalar_multiply(s, r, d);
    scalar_multiply(t, e, number_one);
    modular_add(s, s, t, p256_order.value); /* (r d + e) / R */
    modular_invert(t, k, &p256_order);      /* R^2 / k */
    scalar_multiply(s, s, t);
    return !((limb)number_is_zero(r) | number_is_zero(s));
}

int signature_sign(uint8_t *signature, const uint8_t *sk, const struct signed_data *data,
                   const uint8_t *randomness, size_t randomness_size) {
    (void)randomness, (void)randomness_size;
    number d, e, k, r, s;
    struct nonce_generator generator;
    limb valid = private_key_read(d, sk);
    hash_to_scalar(e, data);
    for (nonce_start(&generator, d, e);; nonce_reject(&generator)) {
        nonce_draw(&generator, k);
        if (sign_with_nonce(r, s, k, d, e)) break;
    }
    number_write_be(signature, r, valid);
    number_write_be(signature + NUMBER_BYTES, s, valid);
    return ~valid;
}

/* Whether p's x is r modulo n, without an inversion: x is r, or r + n if that is a coordinate. */
static bool point_has_x(const struct jacobian *p, number r) {
    if (number_is_zero(p->z)) return false;
    number z_squared, x;
    field_square(z_squared, p->z);
    field_multiply(z_squared, z_squared, p256_prime.r_squared);
    do {
        field_multiply(x, r, z_squared);
        if (number_is_equal(x, p->scaled.x)) return true;
    } while (!number_add(r, r, p256_order.value, 0) && number_is_less(r, p256_prime.value));
    return false;
}

int signature_verify(const uint8_t *signature, size_t signature_size, const uint8_t *pk,
                     size_t pk_size, const struct signed_data *data) {
    number r, u, v;
    struct affine multiples[MULTIPLES];
    if (signature_size != SIGNATURE_BYTES || !point_read(multiples, pk, pk_size)) return -1;
    number_read_be(r, signature);
    number_read_be(v, signature + NUMBER_BYTES);
    if (!scalar_is_valid(r) || !scalar_is_valid(v)) return -1;

    hash_to_scalar(u, data);
    scalar_multiply(v, v, p256_order.r_squared);
    modular_invert(v, v, &p256_order); /* R / s */
    scalar_multiply(u, u, v);
    scalar_multiply(v, r, v);

    struct jacobian p;
    point_odd_multiples(multiples);
    point_multiply_both(&p, u, v, multiples);
    return point_has_x(&p, r) ? 0 : -1;
}
