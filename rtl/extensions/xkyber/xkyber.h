/* XKyber for C and assembly. A register holds two coefficients in [0, 3329), in bits 11:0 and
 * 27:16. An instruction ignores the operands' bits that it does not name, and clears the rest of
 * its result. */
#ifndef XKYBER_H
#define XKYBER_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro kyberadd rd, rs1, rs2
    .insn r 0x2b, 6, 0, \rd, \rs1, \rs2
.endm

.macro kybersub rd, rs1, rs2
    .insn r 0x2b, 6, 1, \rd, \rs1, \rs2
.endm

.macro kybermul rd, rs1, rs2
    .insn r 0x2b, 6, 2, \rd, \rs1, \rs2
.endm

.macro kybercompress rd, rs1, rs2
    .insn r 0x2b, 6, 3, \rd, \rs1, \rs2
.endm

.macro kybercbd2 rd, rs1
    .insn r 0x2b, 6, 4, \rd, \rs1, x2
.endm

.macro kybercbd3 rd, rs1
    .insn r 0x2b, 6, 4, \rd, \rs1, x3
.endm
/* clang-format on */
#else

#include "intrinsics.h"

/* Both lanes, modulo q. */
BINARY_FUNCTION(kyberadd, ".insn r 0x2b, 6, 0,")
BINARY_FUNCTION(kybersub, ".insn r 0x2b, 6, 1,")

/* The low lanes' product modulo q, with no Montgomery factor. */
BINARY_FUNCTION(kybermul, ".insn r 0x2b, 6, 2,")

/* round(2^d * low lane / q) mod 2^d, where d = rs2[3:0] is 1, 4, 5, 10 or 11. */
BINARY_FUNCTION(kybercompress, ".insn r 0x2b, 6, 3,")

/* Two samples of the centred binomial distribution, modulo q, from the low 4 * eta bits. */
#define XKYBER_CBD(eta)                                                                            \
    static inline __attribute__((always_inline)) uint32_t kybercbd##eta(uint32_t rs1) {            \
        uint32_t rd;                                                                               \
        __asm__(".insn r 0x2b, 6, 4, %0, %1, x" #eta : "=r"(rd) : "r"(rs1));                       \
        return rd;                                                                                 \
    }

XKYBER_CBD(2)
XKYBER_CBD(3)

#endif
#endif
