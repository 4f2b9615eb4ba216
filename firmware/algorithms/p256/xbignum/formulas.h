/* The two formulas of point.c that take nearly all the time, from formulas.S. */
#ifndef FORMULAS_H
#define FORMULAS_H

ALWAYS_INLINE void point_double(struct jacobian *p) {
    FIELD_ARGUMENT(a0, p->scaled.x);
    FIELD_CALL(formula_double, "+r"(a0), "memory", "a1", "a2", "a3");
}

/* Returns whether p was q. */
ALWAYS_INLINE bool point_add_distinct(struct jacobian *p, const struct affine *q) {
    FIELD_ARGUMENT(a0, p->scaled.x);
    FIELD_ARGUMENT(a1, q->x);
    FIELD_CALL(formula_add, FIELD_ARGUMENTS_2, "memory", "a2", "a3");
    return a0 == NULL;
}

#endif
