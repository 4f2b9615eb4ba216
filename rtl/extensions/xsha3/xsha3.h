/* XSHA3 for C and assembly.
 *
 *   sha3.xor3 rd, rs1, rs2, rs3   rs1 ^ rs2 ^ rs3                       theta's parities
 *   sha3.rax1 rd, rs1, rs2        rs1 ^ (rs2 rotated left by 1)         theta's effects
 *   sha3.xar  rd, rs1, rs2, n     (rs1 ^ rs2) rotated right by n        theta and rho
 *   sha3.bcax rd, rs1, rs2, rs3   rs1 ^ (rs2 & ~rs3)                    chi
 *   sha3.even, sha3.odd           the even or the odd bits of the lane rs2:rs1
 *   sha3.zipl, sha3.ziph          the low or the high word of the lane whose even bits are rs1
 *                                 and whose odd bits are rs2 */
#ifndef XSHA3_H
#define XSHA3_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro sha3.xor3 rd, rs1, rs2, rs3
    .insn r4 0x5b, 1, 0, \rd, \rs1, \rs2, \rs3
.endm

.macro sha3.bcax rd, rs1, rs2, rs3
    .insn r4 0x5b, 1, 1, \rd, \rs1, \rs2, \rs3
.endm

.macro sha3.xar rd, rs1, rs2, amount
    .if (\amount) < 0 || (\amount) > 31
        .error "sha3.xar rotates by 0 to 31"
    .endif
    .insn r 0x5b, 2, \amount, \rd, \rs1, \rs2
.endm

.macro sha3.rax1 rd, rs1, rs2
    .insn r 0x5b, 3, 0, \rd, \rs1, \rs2
.endm

.macro sha3.even rd, rs1, rs2
    .insn r 0x5b, 3, 4, \rd, \rs1, \rs2
.endm

.macro sha3.odd rd, rs1, rs2
    .insn r 0x5b, 3, 5, \rd, \rs1, \rs2
.endm

.macro sha3.zipl rd, rs1, rs2
    .insn r 0x5b, 3, 6, \rd, \rs1, \rs2
.endm

.macro sha3.ziph rd, rs1, rs2
    .insn r 0x5b, 3, 7, \rd, \rs1, \rs2
.endm
/* clang-format on */
#else

#include "intrinsics.h"

#define XSHA3_TERNARY(name, funct2)                                                                \
    static inline __attribute__((always_inline)) uint32_t name(uint32_t rs1, uint32_t rs2,         \
                                                               uint32_t rs3) {                     \
        uint32_t rd;                                                                               \
        __asm__(".insn r4 0x5b, 1, " #funct2 ", %0, %1, %2, %3"                                    \
                : "=r"(rd)                                                                         \
                : "r"(rs1), "r"(rs2), "r"(rs3));                                                   \
        return rd;                                                                                 \
    }

XSHA3_TERNARY(sha3_xor3, 0)
XSHA3_TERNARY(sha3_bcax, 1)

/* A macro, since the amount must be a constant at every level of optimisation. */
#define sha3_xar(rs1, rs2, amount)                                                                 \
    __extension__({                                                                                \
        uint32_t sha3_xar_rd;                                                                      \
        __asm__(".insn r 0x5b, 2, %3, %0, %1, %2"                                                  \
                : "=r"(sha3_xar_rd)                                                                \
                : "r"((uint32_t)(rs1)), "r"((uint32_t)(rs2)), "i"((amount) & 31));                 \
        sha3_xar_rd;                                                                               \
    })

BINARY_FUNCTION(sha3_rax1, ".insn r 0x5b, 3, 0,")
BINARY_FUNCTION(sha3_even, ".insn r 0x5b, 3, 4,")
BINARY_FUNCTION(sha3_odd, ".insn r 0x5b, 3, 5,")
BINARY_FUNCTION(sha3_zipl, ".insn r 0x5b, 3, 6,")
BINARY_FUNCTION(sha3_ziph, ".insn r 0x5b, 3, 7,")

#endif
#endif
