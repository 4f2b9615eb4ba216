/* XBignum for C and assembly. The unit has one signed accumulator of 69 bits, with room for 16
 * products. It has no reset. Each instruction adds a term of its two unsigned sources:
 *
 *   bn.mac  rs1 rs2     bn.mac2  2 rs1 rs2     bn.add  rs1 + rs2     bn.sub  rs1 - rs2
 *
 * With `.next`, the low word first leaves the accumulator for rd, and the rest moves down.
 * With `.start`, the low word leaves for rd too, and the rest is dropped.
 * `bn.top` sets the accumulator to the low five bits of rs1, times 2^64. */
#ifndef XBIGNUM_H
#define XBIGNUM_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro xbignum_term term, code
    .macro bn.\term rs1, rs2
        .insn r 0x5b, 6, \code, x0, \rs1, \rs2
    .endm
    .macro bn.\term\().next rd, rs1, rs2
        .insn r 0x5b, 6, 4 + \code, \rd, \rs1, \rs2
    .endm
    .macro bn.\term\().start rd, rs1, rs2
        .insn r 0x5b, 6, 8 + \code, \rd, \rs1, \rs2
    .endm
.endm

xbignum_term mac, 0
xbignum_term mac2, 1
xbignum_term add, 2
xbignum_term sub, 3

.macro bn.top rs1
    .insn r 0x5b, 6, 12, x0, \rs1, x0
.endm

/* Takes a word out, and adds nothing. */
.macro bn.next rd
    bn.add.next \rd, zero, zero
.endm

/* The state, to and from three words at `base`. They overwrite t0 and t1. */
.macro xbignum_save base
    .irp offset, 0, 4, 8
        bn.next t0
        sw t0, \offset(\base)
    .endr
.endm

.macro xbignum_restore base
    lw t0, 8(\base)
    bn.top t0
    lw t0, 4(\base)
    li t1, 1 << 31
    bn.mac2 t0, t1
    lw t0, 0(\base)
    bn.add t0, zero
.endm
/* clang-format on */
#else

#include <stdint.h>

#define XBIGNUM_FUNCTION static inline __attribute__((always_inline))

#define XBIGNUM_WITH_RESULT(name, code)                                                            \
    XBIGNUM_FUNCTION uint32_t name(uint32_t rs1, uint32_t rs2) {                                   \
        uint32_t rd;                                                                               \
        __asm__ volatile(".insn r 0x5b, 6, " #code ", %0, %z1, %z2"                                \
                         : "=r"(rd)                                                                \
                         : "rJ"(rs1), "rJ"(rs2));                                                  \
        return rd;                                                                                 \
    }

/* bn_mac, bn_mac_next and bn_mac_start, and so on. */
#define XBIGNUM_TERM(term, code)                                                                   \
    XBIGNUM_FUNCTION void bn_##term(uint32_t rs1, uint32_t rs2) {                                  \
        __asm__ volatile(".insn r 0x5b, 6, " #code ", x0, %z0, %z1" : : "rJ"(rs1), "rJ"(rs2));     \
    }                                                                                              \
    XBIGNUM_WITH_RESULT(bn_##term##_next, 4 + code)                                                \
    XBIGNUM_WITH_RESULT(bn_##term##_start, 8 + code)

XBIGNUM_TERM(mac, 0)
XBIGNUM_TERM(mac2, 1)
XBIGNUM_TERM(add, 2)
XBIGNUM_TERM(sub, 3)

XBIGNUM_FUNCTION void bn_top(uint32_t rs1) {
    __asm__ volatile(".insn r 0x5b, 6, 12, x0, %z0, x0" : : "rJ"(rs1));
}

/* Takes a word out, and adds nothing. */
XBIGNUM_FUNCTION uint32_t bn_next(void) { return bn_add_next(0, 0); }

#endif
#endif
