/* The routines of software/products.h, in XBignum's accumulator. */
#ifndef PRODUCTS_H
#define PRODUCTS_H

#include "number.h"
#include "xbignum.h"

ALWAYS_INLINE limb multiply_add(limb *carry, limb x, limb y, limb addend) {
    bn_add_start(addend, *carry);
    bn_mac(x, y);
    limb low = bn_next();
    *carry = bn_next();
    return low;
}

static inline limb number_multiply_add(number r, const number a, limb factor, limb carry) {
    bn_add_start(carry, 0);
    for (unsigned i = 0; i < LIMBS; i++) {
        bn_mac(factor, a[i]);
        bn_add(r[i], 0);
        r[i] = bn_next();
    }
    return bn_next();
}

/* By columns. In each, the limbs of `a` rise from `first` as those of b fall from `last`. */
static inline void number_multiply(limb product[2 * LIMBS], const number a, const number b) {
    bn_add_start(0, 0);
    for (const limb *first = a, *last = b, *end = a + 1; first != end;) {
        const limb *x = first, *y = last + 1;
        do bn_mac(*x++, *--y);
        while (x != end);
        *product++ = bn_next();
        if (end == a + LIMBS) {
            first++;
        } else {
            last++, end++;
        }
    }
    *product = bn_next();
}

#endif
