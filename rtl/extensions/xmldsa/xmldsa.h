/* XMlDsa for C and assembly. A register holds one signed coefficient modulo q = 8380417, with eight
 * bits to spare, so the base ISA adds and subtracts. */
#ifndef XMLDSA_H
#define XMLDSA_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro mldsamul rd, rs1, rs2
    .insn r 0x5b, 4, 0, \rd, \rs1, \rs2
.endm

.macro mldsared rd, rs1
    .insn r 0x5b, 4, 1, \rd, \rs1, x0
.endm

.macro mldsahigh16 rd, rs1
    .insn r 0x5b, 4, 2, \rd, \rs1, x0
.endm

.macro mldsahigh44 rd, rs1
    .insn r 0x5b, 4, 2, \rd, \rs1, x1
.endm
/* clang-format on */
#else

#include "intrinsics.h"

/* Montgomery's product p / 2^32 mod q, where p is the signed rs1 times the signed rs2[23:0]. It is
 * at most q / 2 + |p| / 2^32 in size, so it can always be the rs2 of another product. */
BINARY_FUNCTION(mldsamul, ".insn r 0x5b, 4, 0,")

#define XMLDSA_UNARY(name, funct7, selector)                                                       \
    static inline __attribute__((always_inline)) uint32_t name(uint32_t rs1) {                     \
        uint32_t rd;                                                                               \
        __asm__(".insn r 0x5b, 4, " #funct7 ", %0, %1, x" #selector : "=r"(rd) : "r"(rs1));        \
        return rd;                                                                                 \
    }

/* The signed rs1 mod q, in [0, q). */
XMLDSA_UNARY(mldsared, 1, 0)

/* HighBits (FIPS 204, algorithm 37) of rs1[22:0], which must be below q. It has 16 values where
 * gamma2 is (q - 1) / 32, and 44 where it is (q - 1) / 88. */
XMLDSA_UNARY(mldsahigh16, 2, 0)
XMLDSA_UNARY(mldsahigh44, 2, 1)

#endif
#endif
