/* Keys in the encodings of SEC 1, and their checks. */
#include "p256.h"

enum { UNCOMPRESSED = 4 };

static bool coordinate_read(number r, const uint8_t *bytes) {
    number_read_be(r, bytes);
    if (!number_is_less(r, p256_prime.value)) return false;
    field_multiply(r, r, p256_prime.r_squared);
    return true;
}

bool point_read(struct affine *q, const uint8_t *bytes, size_t size) {
    if (size != POINT_BYTES || bytes[0] != UNCOMPRESSED) return false;
    if (!coordinate_read(q->x, bytes + 1)) return false;
    if (!coordinate_read(q->y, bytes + 1 + NUMBER_BYTES)) return false;
    number left, right;
    field_square(left, q->y);
    field_square(right, q->x);
    field_multiply(right, right, q->x);
    for (int i = 0; i < 3; i++) field_subtract(right, right, q->x);
    field_add(right, right, p256_b);
    return number_is_equal(left, right);
}

bool scalar_is_valid(const number k) {
    return (limb)number_is_less(k, p256_order.value) & !number_is_zero(k);
}

limb private_key_read(number d, const uint8_t *bytes) {
    number_read_be(d, bytes);
    limb valid = mask_of(scalar_is_valid(d));
    number_copy_if(d, number_one, ~valid);
    return valid;
}

void public_key_write(uint8_t *bytes, const number d, limb mask) {
    struct jacobian p;
    point_multiply_base(&p, d);
    point_coordinates(&p.scaled, &p);
    bytes[0] = UNCOMPRESSED & mask;
    number_write_be(bytes + 1, p.scaled.x, mask);
    number_write_be(bytes + 1 + NUMBER_BYTES, p.scaled.y, mask);
}
