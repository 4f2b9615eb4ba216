/* The linear layer with XAscon: 2 instructions a lane. */
#include "xascon.h"

/* (low, high) = x ^ ror(x, a) ^ ror(x, b), for x = (source, high). */
.macro diffuse index, a, b, low, high, source
    asconsigma_low \index, \low, \source, \high
    asconsigma_high \index, \high, \source, \high
.endm
