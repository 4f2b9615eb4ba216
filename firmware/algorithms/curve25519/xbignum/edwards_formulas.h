/* The two formulas of edwards.c that take nearly all the time, from formulas.S. */
#ifndef EDWARDS_FORMULAS_H
#define EDWARDS_FORMULAS_H

ALWAYS_INLINE void point_double(struct point *p) {
    FIELD_ARGUMENT(a0, p->e);
    FIELD_CALL(formula_double, "+r"(a0), "memory", "a1", "a2", "a3");
}

ALWAYS_INLINE void point_add(struct point *p, const struct addend *q, const limb *z,
                             bool negative) {
    FIELD_ARGUMENT(a0, p->e);
    FIELD_ARGUMENT(a1, q->sums[0]);
    FIELD_ARGUMENT(a2, z);
    register limb a3 __asm__("a3") = negative * sizeof(number);
    FIELD_CALL(formula_add, FIELD_ARGUMENTS_4, "memory");
}

#endif
