/* AES variant V1 for C and assembly. a0 to a3 are the bytes of rs1, least significant first. */
#ifndef XAESV1_H
#define XAESV1_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro v1_encs rd, rs1
    .insn r 0x0b, 6, 0, \rd, \rs1, x0
.endm

.macro v1_encm rd, rs1
    .insn r 0x0b, 6, 0, \rd, \rs1, x1
.endm

.macro v1_decs rd, rs1
    .insn r 0x0b, 6, 0, \rd, \rs1, x2
.endm

.macro v1_decm rd, rs1
    .insn r 0x0b, 6, 0, \rd, \rs1, x3
.endm
/* clang-format on */
#else

#include "intrinsics.h"

#define XAESV1_UNARY(name, text)                                                                   \
    static inline __attribute__((always_inline)) uint32_t name(uint32_t rs1) {                     \
        uint32_t rd;                                                                               \
        __asm__(text : "=r"(rd) : "r"(rs1));                                                       \
        return rd;                                                                                 \
    }

/* S[a0, a1, a2, a3] */
XAESV1_UNARY(v1_encs, ".insn r 0x0b, 6, 0, %0, %1, x0")

/* Mix[a0, a1, a2, a3] */
XAESV1_UNARY(v1_encm, ".insn r 0x0b, 6, 0, %0, %1, x1")

/* InvS[a0, a1, a2, a3] */
XAESV1_UNARY(v1_decs, ".insn r 0x0b, 6, 0, %0, %1, x2")

/* InvMix[a0, a1, a2, a3] */
XAESV1_UNARY(v1_decm, ".insn r 0x0b, 6, 0, %0, %1, x3")

#endif
#endif
