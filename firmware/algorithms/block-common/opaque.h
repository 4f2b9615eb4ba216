#ifndef OPAQUE_H
#define OPAQUE_H

/* The same value, at no cost. GCC cannot regroup an expression through it. */
#define OPAQUE(value)                                                                              \
    ({                                                                                             \
        __auto_type opaque_ = (value);                                                             \
        __asm__("" : "+r"(opaque_));                                                               \
        opaque_;                                                                                   \
    })

#endif
