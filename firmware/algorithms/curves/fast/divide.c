/* Division by the steps of division_steps.h, on numbers in radix 2^30. */
#include "divide.h"
#include "division_steps.h"
#include "modular.h"

enum { MASK = (1 << BITS) - 1, PIECES = 9 };

/* A signed number in radix 2^30. Only the top piece is negative or larger. */
typedef int32_t pieces[PIECES];

/* The multiple of m, from -2^29 to 2^29, that clears the low 30 bits of a row's sum. */
ALWAYS_INLINE int32_t clearing_multiple(struct row row, uint32_t x, uint32_t y, uint32_t inverse) {
    return (int32_t)((row.f * x + row.g * y) * inverse) >> 2;
}

/* Applies the rows to (x, y). With a modulus, it first makes the division by 2^30 exact. So |d| and
 * |e| grow by at most m / 2 in a batch. */
ALWAYS_INLINE void transform(pieces x, pieces y, const struct row rows[2], const int32_t *m,
                             uint32_t inverse) {
    const struct row first = rows[0], second = rows[1];
    const int32_t x_multiple = clearing_multiple(first, x[0], y[0], inverse);
    const int32_t y_multiple = clearing_multiple(second, x[0], y[0], inverse);
    int64_t x_sum = 0, y_sum = 0;
    for (int i = 0; i < PIECES; i++) {
        x_sum += (int64_t)first.f * x[i] + (int64_t)first.g * y[i];
        y_sum += (int64_t)second.f * x[i] + (int64_t)second.g * y[i];
        if (m) {
            x_sum += (int64_t)x_multiple * m[i];
            y_sum += (int64_t)y_multiple * m[i];
        }
        if (i) {
            x[i - 1] = x_sum & MASK;
            y[i - 1] = y_sum & MASK;
        }
        ASSERT_BOUND(i || ((x_sum | y_sum) & MASK) == 0);
        x_sum >>= BITS;
        y_sum >>= BITS;
    }
    ASSERT_BOUND(x_sum == (int32_t)x_sum && y_sum == (int32_t)y_sum);
    x[PIECES - 1] = x_sum;
    y[PIECES - 1] = y_sum;
}

/* x = sign x + multiple m */
static void combine(pieces x, int32_t sign, const pieces m, int32_t multiple) {
    int64_t sum = 0;
    for (int i = 0; i < PIECES; i++, sum >>= BITS) {
        sum += sign * x[i] + (int64_t)multiple * m[i];
        x[i] = i < PIECES - 1 ? sum & MASK : sum;
    }
}

ALWAYS_INLINE int32_t sign_of(const pieces x) { return x[PIECES - 1] >> 31 | 1; }

static void split(pieces x, const number a) {
    x[0] = a[0] & MASK;
    for (int i = 1; i < LIMBS; i++) x[i] = (a[i - 1] >> (32 - 2 * i) | a[i] << 2 * i) & MASK;
    x[LIMBS] = a[TOP] >> 16;
}

void modular_divide(number r, const number a, const number b, const number m) {
    ASSERT_BOUND(number_is_less(a, m) && number_is_less(b, m));
    pieces modulus, f, g, d, e;
    split(modulus, m);
    split(f, m);
    split(g, b);
    split(d, number_zero);
    split(e, a);

    /* Times -4, a product with the inverse has its 30 bits at the top. */
    const uint32_t inverse = -4 * odd_inverse(m[0]);

    int32_t eta = -1;
    for (int batch = 0; batch < BATCHES; batch++) {
        struct row rows[2];
        eta = division_steps(rows, eta, f[0], g[0]);
        transform(f, g, rows, NULL, 0);
        transform(d, e, rows, modulus, inverse);
    }
    for (int i = 0; i < PIECES; i++) ASSERT_BOUND(g[i] == 0);

    /* |d| is at most 11 m. Each step halves the range, down to [-m, m). */
    int32_t sign = sign_of(f);
    combine(d, sign, modulus, 0);
    for (int32_t multiple = 8; multiple; multiple /= 2) {
        combine(d, 1, modulus, -sign_of(d) * multiple);
    }
    combine(d, 1, modulus, d[PIECES - 1] < 0);
    ASSERT_BOUND(d[PIECES - 1] >> 16 == 0);
    for (int i = 0; i < LIMBS; i++) r[i] = d[i] >> 2 * i | (uint32_t)d[i + 1] << (BITS - 2 * i);
    ASSERT_BOUND(number_is_less(r, m));
}

void modular_invert(number r, const number a, const struct modulus *m) {
    modular_divide(r, m->r_squared, a, m->value);
}
