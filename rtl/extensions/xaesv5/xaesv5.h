/* AES variant V5 for C and assembly. a0 to a3 are the bytes of rs1, least significant first, and
 * b0 to b3 those of rs2. */
#ifndef XAESV5_H
#define XAESV5_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro v5_esrsub_lo rd, rs1, rs2
    .insn r 0x0b, 7, 20, \rd, \rs1, \rs2
.endm

.macro v5_esrsub_hi rd, rs1, rs2
    .insn r 0x0b, 7, 21, \rd, \rs1, \rs2
.endm

.macro v5_dsrsub_lo rd, rs1, rs2
    .insn r 0x0b, 7, 22, \rd, \rs1, \rs2
.endm

.macro v5_dsrsub_hi rd, rs1, rs2
    .insn r 0x0b, 7, 23, \rd, \rs1, \rs2
.endm

.macro v5_emix rd, rs1, rs2
    .insn r 0x0b, 7, 24, \rd, \rs1, \rs2
.endm

.macro v5_dmix rd, rs1, rs2
    .insn r 0x0b, 7, 25, \rd, \rs1, \rs2
.endm

.macro v5_sub rd, rs1
    .insn r 0x0b, 6, 26, \rd, \rs1, x0
.endm
/* clang-format on */
#else

#include "intrinsics.h"

/* S[a0, b3, a2, a1] */
BINARY_FUNCTION(v5_esrsub_lo, ".insn r 0x0b, 7, 20,")

/* S[b0, a3, b2, b1] */
BINARY_FUNCTION(v5_esrsub_hi, ".insn r 0x0b, 7, 21,")

/* InvS[a0, a3, a2, b1] */
BINARY_FUNCTION(v5_dsrsub_lo, ".insn r 0x0b, 7, 22,")

/* InvS[b0, b3, b2, a1] */
BINARY_FUNCTION(v5_dsrsub_hi, ".insn r 0x0b, 7, 23,")

/* Rows 0 and 1 of Mix[a0, a1, b0, b1], then of Mix[a2, a3, b2, b3] */
BINARY_FUNCTION(v5_emix, ".insn r 0x0b, 7, 24,")

/* The same with InvMix */
BINARY_FUNCTION(v5_dmix, ".insn r 0x0b, 7, 25,")

/* S[a0, a1, a2, a3] */
static inline __attribute__((always_inline)) uint32_t v5_sub(uint32_t rs1) {
    uint32_t rd;
    __asm__(".insn r 0x0b, 6, 26, %0, %1, x0" : "=r"(rd) : "r"(rs1));
    return rd;
}

#endif
#endif
