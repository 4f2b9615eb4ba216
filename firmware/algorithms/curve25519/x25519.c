/* X25519 of RFC 7748, section 5, with the check for an all-zero secret of its section 6.1. */
#include "edwards.h"

#include "agreement.h"

/* The point with u = x / z. */
struct projective {
    number x, z;
};

#ifdef FORMULAS_IN_ASSEMBLY
/* r / s = a, times the scalar b. */
FIELD_ROUTINE_4(formula_ladder)

static void ladder(number u, const uint8_t *sk) {
    number k;
    struct projective product;
    number_read_le(k, sk);
    scalar_prune(k);
    formula_ladder(product.x, product.z, u, k);
    field_divide(u, product.x, product.z);
}
#else
/* The ladder's two points differ by the one with `u`. Each step replaces them by their sum, which
 * does not depend on their order, and twice one of them. So in place of the RFC's two swaps, it
 * picks the one to double. */
static void ladder_step(struct projective *twice, struct projective *sum, const number u,
                        limb double_the_sum) {
    number a, c;
    limb *const b = twice->z, *const d = sum->z;
    field_add_subtract(a, b, twice->x, twice->z);
    field_add_subtract(c, d, sum->x, sum->z);
    field_multiply(twice->x, d, a);
    number_copy_if(a, c, mask_of(double_the_sum));
    field_multiply(c, c, b);
    number_copy_if(b, d, mask_of(double_the_sum));
    field_add_subtract(sum->x, sum->z, twice->x, c);
    field_square(sum->x, sum->x);
    field_square(sum->z, sum->z);
    field_multiply(sum->z, sum->z, u);

    field_square(a, a);
    field_square(b, b);
    field_multiply(twice->x, a, b);
    field_subtract(b, a, b);
    field_add_a24_times(a, a, b);
    field_multiply(twice->z, a, b);
}

/* u = that of the point with `u`, times the pruned scalar of `sk`. */
static void ladder(number u, const uint8_t *sk) {
    number k;
    struct projective twice, sum;
    number_read_le(k, sk);
    scalar_prune(k);
    number_copy(twice.x, number_one);
    number_copy(twice.z, number_zero);
    number_copy(sum.x, u);
    number_copy(sum.z, number_one);
    /* After a bit of 0, `twice` is the lower of the two multiples. The last bit is 0. */
    limb previous = 0;
    for (unsigned position = 255; position--;) {
        limb bit = k[position / LIMB_BITS] >> position % LIMB_BITS & 1;
        ladder_step(&twice, &sum, u, bit ^ previous);
        previous = bit;
    }
    field_divide(u, twice.x, twice.z);
}
#endif

int agreement_keygen(uint8_t *pk, const uint8_t *sk) {
    number u;
#if X25519_KEYGEN_BY_COMB
    /* The base point is that of the Edwards curve, and u = (1 + y) / (1 - y). */
    struct point p;
    number_read_le(u, sk);
    scalar_prune(u);
    point_multiply_base(&p, u);
    field_add_subtract(p.e, p.g, p.f, p.h);
    field_divide(u, p.e, p.g);
#else
    number_copy(u, number_zero);
    u[0] = 9;
    ladder(u, sk);
#endif
    memcpy(pk, u, NUMBER_BYTES);
    return 0;
}

int agreement_agree(uint8_t *shared_secret, const uint8_t *sk, const uint8_t *peer_pk,
                    size_t peer_pk_size) {
    if (peer_pk_size != NUMBER_BYTES) {
        memset(shared_secret, 0, NUMBER_BYTES);
        return -1;
    }
    number u;
    number_read_le(u, peer_pk);
    u[TOP] = u[TOP] << 1 >> 1;
    ladder(u, sk);
    memcpy(shared_secret, u, NUMBER_BYTES);
    return mask_of(number_is_zero(u));
}
