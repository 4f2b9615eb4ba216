/* Makes a C function of an instruction that takes rs1, rs2 and the row of a byte of rs2. */
#ifndef ROW_INSTRUCTION_H
#define ROW_INSTRUCTION_H

#include <stdint.h>

/* `row` is an immediate. The tests on it fold away, except at -O0, where an "i" operand fails. */
#define ROW_INSTRUCTION(mnemonic)                                                                  \
    static inline __attribute__((always_inline)) uint32_t mnemonic(uint32_t rs1, uint32_t rs2,     \
                                                                   unsigned row) {                 \
        uint32_t rd = 0;                                                                           \
        if (row == 0) __asm__(#mnemonic " %0, %1, %2, 0" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        if (row == 1) __asm__(#mnemonic " %0, %1, %2, 1" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        if (row == 2) __asm__(#mnemonic " %0, %1, %2, 2" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        if (row == 3) __asm__(#mnemonic " %0, %1, %2, 3" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        return rd;                                                                                 \
    }

#endif
