/* XGF128 for C and assembly.
 *
 * An element of GF(2^128) is a block of SP 800-38D just as two `ld` give it: `low` has bytes 0 to 7
 * and `high` bytes 8 to 15, least significant first. So bit 7 of `low` is the coefficient of x^0,
 * bit 0 that of x^7, and nothing needs reversing. The paper leaves this order open.
 *
 *   set.h       H = (low, high), and rd = low. H is zero after reset.
 *   gf128mul.l  rd = bytes 0 to 7 of (low, high) * H, modulo x^128 + x^7 + x^2 + x + 1.
 *   gf128mul.h  rd = bytes 8 to 15 of that product.
 *   greviw      Bit i of rs1 moves to bit i ^ mask, for i and mask below 32. Bit 31 of the result
 *               fills the upper half, as in the draft B extension. A mask of 24 swaps the bytes.
 *   aes64.subh  Bytes 4 to 7 go through the AES S-box, and bytes 0 to 3 stay. */
#ifndef XGF128_H
#define XGF128_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro set.h rd, low, high
    .insn r 0x5b, 0, 0, \rd, \low, \high
.endm

.macro gf128mul.l rd, low, high
    .insn r 0x5b, 0, 1, \rd, \low, \high
.endm

.macro gf128mul.h rd, low, high
    .insn r 0x5b, 0, 2, \rd, \low, \high
.endm

.macro aes64.subh rd, rs1
    .insn i 0x5b, 1, \rd, \rs1, 0
.endm

.macro greviw rd, rs1, mask
    .insn i 0x5b, 5, \rd, \rs1, \mask
.endm
/* clang-format on */
#else

#include <stdint.h>

/* Volatile, since the compiler does not know of H and must keep these in order. */
#define XGF128_WITH_H(name, funct7)                                                                \
    static inline __attribute__((always_inline)) uint64_t name(uint64_t low, uint64_t high) {      \
        uint64_t rd;                                                                               \
        __asm__ volatile(".insn r 0x5b, 0, " #funct7 ", %0, %1, %2"                                \
                         : "=r"(rd)                                                                \
                         : "r"(low), "r"(high));                                                   \
        return rd;                                                                                 \
    }

XGF128_WITH_H(set_h, 0)
XGF128_WITH_H(gf128mul_l, 1)
XGF128_WITH_H(gf128mul_h, 2)

#define XGF128_WITH_IMMEDIATE(funct3, rs1, immediate)                                              \
    ({                                                                                             \
        uint64_t rd_;                                                                              \
        __asm__(".insn i 0x5b, " #funct3 ", %0, %1, %2" : "=r"(rd_) : "r"(rs1), "i"(immediate));   \
        rd_;                                                                                       \
    })

#define aes64_subh(rs1) XGF128_WITH_IMMEDIATE(1, (uint64_t)(rs1), 0)
#define greviw(rs1, mask) XGF128_WITH_IMMEDIATE(5, rs1, mask)

#endif
#endif
