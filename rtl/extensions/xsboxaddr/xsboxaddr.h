/* XSboxAddr for C and assembly: rs2 + (byte number `byte` of rs1 << shift). Byte 0 is the least
 * significant, and the shift is 0, 1 or 2, for entries of 1, 2 or 4 bytes. */
#ifndef XSBOXADDR_H
#define XSBOXADDR_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro sboxaddr rd, rs1, rs2, byte, shift
    .if (\byte) < 0 || (\byte) > 3 || (\shift) < 0 || (\shift) > 2
        .error "sboxaddr takes a byte from 0 to 3 and a shift from 0 to 2"
    .endif
    .insn r 0x0b, (\shift), (\byte) << 5, \rd, \rs1, \rs2
.endm
/* clang-format on */
#else

#include <stdint.h>

/* Both are immediates. The tests on them fold away, except at -O0, where an "i" operand fails. */
#define XSBOXADDR_FORM(b, s)                                                                       \
    if (byte == b && shift == s)                                                                   \
    __asm__(".insn r 0x0b, " #s ", " #b " << 5, %0, %1, %2" : "=r"(entry) : "r"(word), "r"(table))

#define XSBOXADDR_BYTE(b)                                                                          \
    XSBOXADDR_FORM(b, 0);                                                                          \
    XSBOXADDR_FORM(b, 1);                                                                          \
    XSBOXADDR_FORM(b, 2)

static inline __attribute__((always_inline)) const void *sboxaddr(uint32_t word, const void *table,
                                                                  unsigned byte, unsigned shift) {
    const void *entry = 0;
    XSBOXADDR_BYTE(0);
    XSBOXADDR_BYTE(1);
    XSBOXADDR_BYTE(2);
    XSBOXADDR_BYTE(3);
    return entry;
}

#endif
#endif
