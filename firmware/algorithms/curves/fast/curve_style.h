/* The fast style: unrolled loops, larger tables, and the field in assembly. */
#ifndef CURVE_STYLE_H
#define CURVE_STYLE_H

#include "tuning.h"

/* At -O0 too, s0 must be free for a field routine to overwrite. */
#ifndef __clang__
#pragma GCC optimize("omit-frame-pointer")
#endif

#define UNROLLED _Pragma("GCC unroll 8")

enum { COMB_BLOCKS = 3, COMB_TEETH = 5, WINDOW_WIDTH = 5, BASE_WINDOW_WIDTH = 8 };

/* A field routine overwrites every register but sp, gp and tp. Calling it from inline assembly
 * tells the compiler so, which then saves s0 to s11 once for a whole formula. */
#define FIELD_CALL(name, outputs, ...)                                                             \
    __asm__ volatile("call " #name                                                                 \
                     : outputs                                                                     \
                     :                                                                             \
                     : __VA_ARGS__, "ra", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4",    \
                       "t5", "t6", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9",     \
                       "s10", "s11")
#define FIELD_ARGUMENT(name, value) register const limb *name __asm__(#name) = value
#define FIELD_ARGUMENTS_2 "+r"(a0), "+r"(a1)
#define FIELD_ARGUMENTS_3 FIELD_ARGUMENTS_2, "+r"(a2)
#define FIELD_ARGUMENTS_4 FIELD_ARGUMENTS_3, "+r"(a3)

#define FIELD_ROUTINE_2(name)                                                                      \
    ALWAYS_INLINE void name(number r, const number a) {                                            \
        FIELD_ARGUMENT(a0, r);                                                                     \
        FIELD_ARGUMENT(a1, a);                                                                     \
        FIELD_CALL(name, FIELD_ARGUMENTS_2, "memory", "a2", "a3");                                 \
    }

#define FIELD_ROUTINE_3(name)                                                                      \
    ALWAYS_INLINE void name(number r, const number a, const number b) {                            \
        FIELD_ARGUMENT(a0, r);                                                                     \
        FIELD_ARGUMENT(a1, a);                                                                     \
        FIELD_ARGUMENT(a2, b);                                                                     \
        FIELD_CALL(name, FIELD_ARGUMENTS_3, "memory", "a3");                                       \
    }

#define FIELD_ROUTINE_4(name)                                                                      \
    ALWAYS_INLINE void name(number r, number s, const number a, const number b) {                  \
        FIELD_ARGUMENT(a0, r);                                                                     \
        FIELD_ARGUMENT(a1, a);                                                                     \
        FIELD_ARGUMENT(a2, b);                                                                     \
        FIELD_ARGUMENT(a3, s);                                                                     \
        FIELD_CALL(name, FIELD_ARGUMENTS_4, "memory");                                             \
    }

#endif
