#include "modular.h"

void modular_reduce_once(number r, limb carry, const number m) {
    number reduced;
    limb borrow = number_subtract(reduced, r, m, 0);
    ASSERT_BOUND(carry <= borrow);
    number_copy_if(r, reduced, mask_of(carry == borrow));
}

void modular_add(number r, const number a, const number b, const number m) {
    ASSERT_BOUND(number_is_less(a, m) && number_is_less(b, m));
    modular_reduce_once(r, number_add(r, a, b, 0), m);
}

void modular_subtract(number r, const number a, const number b, const number m) {
    ASSERT_BOUND(number_is_less(a, m) && number_is_less(b, m));
    number raised;
    limb borrow = number_subtract(r, a, b, 0);
    number_add(raised, r, m, 0);
    number_copy_if(r, raised, mask_of(borrow));
}
