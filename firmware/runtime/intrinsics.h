/* Makes C functions of instructions, for the extensions' headers. GCC 12 has no builtins for them.
 */
#ifndef INTRINSICS_H
#define INTRINSICS_H

#include <stdint.h>

#define UNARY_FUNCTION(name, mnemonic)                                                             \
    static inline __attribute__((always_inline)) uint32_t name(uint32_t rs1) {                     \
        uint32_t rd;                                                                               \
        __asm__(mnemonic " %0, %1" : "=r"(rd) : "r"(rs1));                                         \
        return rd;                                                                                 \
    }

#define UNARY_INSTRUCTION(mnemonic) UNARY_FUNCTION(mnemonic, #mnemonic)

/* `%i` adds an i to the mnemonic when the amount is a constant. Clang takes `ror` with a constant
 * only under Zbb. */
#define ROTATION_INSTRUCTION(mnemonic)                                                             \
    static inline __attribute__((always_inline)) uint32_t mnemonic(uint32_t rs1, uint32_t by) {    \
        uint32_t rd;                                                                               \
        __asm__(#mnemonic "%i2 %0, %1, %2" : "=r"(rd) : "r"(rs1), "rK"(by));                       \
        return rd;                                                                                 \
    }

/* `text` is the instruction up to its registers: a mnemonic, or the start of an .insn line. */
#define BINARY_FUNCTION(name, text)                                                                \
    static inline __attribute__((always_inline)) uint32_t name(uint32_t rs1, uint32_t rs2) {       \
        uint32_t rd;                                                                               \
        __asm__(text " %0, %1, %2" : "=r"(rd) : "r"(rs1), "r"(rs2));                               \
        return rd;                                                                                 \
    }

#define BINARY_INSTRUCTION(mnemonic) BINARY_FUNCTION(mnemonic, #mnemonic)

#endif
