/* Bernstein and Yang's division steps ("Fast constant-time gcd computation and modular inversion",
 * 2019). f and g start as m and b, and end as +-1 and 0. Throughout, d = f a / b and e = g a / b.
 * With delta starting at 1/2, 590 steps suffice for 256 bits, by Pieter Wuille's computation. */
#ifndef DIVISION_STEPS_H
#define DIVISION_STEPS_H

#include "number.h"

enum { BITS = 30, BATCHES = 20 };

/* What 30 steps do: (f, g) becomes (f row[0].f + g row[0].g, f row[1].f + g row[1].g) / 2^30.
 * In each row, |f| + |g| is at most 2^30. */
struct row {
    int32_t f, g;
};

/* The steps depend only on the low bits. `eta` is -delta - 1/2, and so negative when delta > 0. */
static int32_t division_steps(struct row rows[2], int32_t eta, uint32_t f, uint32_t g) {
    uint32_t ff = 1, fg = 0, gf = 0, gg = 1;
    _Pragma("GCC unroll 5") for (int step = 0; step < BITS; step++) {
        /* An odd g takes f, or -f if delta > 0. In that case f also becomes the old g. */
        uint32_t odd = mask_of(g & 1), swap = odd & eta >> 31;
        g += ((f & odd) ^ swap) - swap;
        gf += ((ff & odd) ^ swap) - swap;
        gg += ((fg & odd) ^ swap) - swap;
        f += g & swap;
        ff = (ff + (gf & swap)) << 1;
        fg = (fg + (gg & swap)) << 1;
        g >>= 1;
        eta = (eta ^ swap) - 1;
    }
    rows[0] = (struct row){ff, fg};
    rows[1] = (struct row){gf, gg};
    return eta;
}

/* 1 / m modulo 2^32, by Newton's iteration. */
ALWAYS_INLINE uint32_t odd_inverse(uint32_t m) {
    uint32_t inverse = m;
    for (int bits = 3; bits < 32; bits *= 2) inverse *= 2 - m * inverse;
    return inverse;
}

#endif
