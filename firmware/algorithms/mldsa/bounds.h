/* A build with MLDSA_CHECK_BOUNDS traps where a bound of the lazy reduction does not hold. */
#ifndef MLDSA_BOUNDS_H
#define MLDSA_BOUNDS_H

#include "parameters.h"
#include "style.h"

/* Traps unless low < x < high. */
ALWAYS_INLINE void check_bounds(int64_t x, int64_t low, int64_t high) {
#ifdef MLDSA_CHECK_BOUNDS
    if (x <= low || x >= high) __builtin_trap();
#else
    (void)x, (void)low, (void)high;
#endif
}

#endif
