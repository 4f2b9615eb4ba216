/* The curve P-256 of SP 800-186: y^2 = x^3 - 3 x + b, with a prime number n of points.
 * A field element is in Montgomery form, and always below p. */
#ifndef P256_H
#define P256_H

#include "digits.h"
#include "field.h"
#include "modular.h"

/* SEC 1's uncompressed form: 4, x and y. */
enum { POINT_BYTES = 1 + 2 * NUMBER_BYTES };

extern const struct modulus p256_prime, p256_order;
extern const number p256_b, field_one; /* in Montgomery form */

FIELD_ROUTINE_2(field_halve)

struct affine {
    number x, y;
};

/* The point (x / z^2, y / z^3), or with z = 0 the point at infinity. */
struct jacobian {
    struct affine scaled;
    number z;
};

/* point.c */

void point_from_affine(struct jacobian *p, const struct affine *q);

#ifdef FORMULAS_IN_ASSEMBLY
#include "formulas.h"
#else
void point_double(struct jacobian *p);
#endif

/* p += q, in constant time. p must not be infinity, or -q. Only the second allows p = q. */
void point_add(struct jacobian *p, const struct affine *q);
void point_add_or_double(struct jacobian *p, const struct affine *q);

/* p += q for any p, with branches. */
void point_add_public(struct jacobian *p, const struct affine *q);

/* table[i] = (2 i + 1) table[0] */
void point_odd_multiples(struct affine table[MULTIPLES]);

/* The plain coordinates of a finite point. */
void point_coordinates(struct affine *plain, const struct jacobian *p);

/* keys.c */

/* False unless the bytes are a point of the curve, with coordinates below p. */
bool point_read(struct affine *q, const uint8_t *bytes, size_t size);

bool scalar_is_valid(const number k);

/* Returns all ones for a private key in [1, n - 1]. For any other it returns zero, and gives 1 in
 * its place, so that the operation can go on in the same time and then discard its result. */
limb private_key_read(number d, const uint8_t *bytes);

/* d G in SEC 1's form, or zeros if `mask` is zero. */
void public_key_write(uint8_t *bytes, const number d, limb mask);

/* multiply.c. The first two take a secret k in [1, n - 1]. */

/* p = k G */
void point_multiply_base(struct jacobian *p, const number k);

/* p = k q or its negative, which has the same x. */
void point_multiply(struct jacobian *p, const number k, const struct affine multiples[MULTIPLES]);

/* p = u G + v q, for public u and v. */
void point_multiply_both(struct jacobian *p, const number u, const number v,
                         const struct affine multiples[MULTIPLES]);

#endif
