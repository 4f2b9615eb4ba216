/* XAscon for C and assembly. The operands are the low and the high half of state word `index`. */
#ifndef XASCON_H
#define XASCON_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro asconsigma_low index, rd, low, high
    .insn r 0x2b, 7, \index, \rd, \low, \high
.endm

.macro asconsigma_high index, rd, low, high
    .insn r 0x2b, 7, 0x20 + \index, \rd, \low, \high
.endm
/* clang-format on */
#else

#include "intrinsics.h"

/* Defines asconsigma0l(low, high), asconsigma0h(low, high), and so on. */
#define XASCON_WORD(index)                                                                         \
    BINARY_FUNCTION(asconsigma##index##l, ".insn r 0x2b, 7, " #index ",")                          \
    BINARY_FUNCTION(asconsigma##index##h, ".insn r 0x2b, 7, 0x20 + " #index ",")

XASCON_WORD(0)
XASCON_WORD(1)
XASCON_WORD(2)
XASCON_WORD(3)
XASCON_WORD(4)

#endif
#endif
