#include "tuning.h"

#include "rounding.h"

void poly_multiply(poly *to, const poly *a, const poly *b) {
    EACH_COEFFICIENT(n) to->at[n] = multiply(a->at[n], as_factor(b->at[n]));
}

bool poly_reaches(const poly *p, int32_t bound) {
    uint32_t any = 0;
    EACH_COEFFICIENT(n) any |= reaches(p->at[n], bound);
    return any;
}
