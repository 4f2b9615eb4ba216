/* Zkne on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKNE_H
#define ZKNE_H
#ifndef __ASSEMBLER__

#include <stdint.h>

/* `row` is an immediate. The tests on it fold away, except at -O0, where an "i" operand fails. */
#define ZKNE_INSTRUCTION(mnemonic)                                                                 \
    static inline __attribute__((always_inline)) uint32_t mnemonic(uint32_t rs1, uint32_t rs2,     \
                                                                   unsigned row) {                 \
        uint32_t rd = 0;                                                                           \
        if (row == 0) __asm__(#mnemonic " %0, %1, %2, 0" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        if (row == 1) __asm__(#mnemonic " %0, %1, %2, 1" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        if (row == 2) __asm__(#mnemonic " %0, %1, %2, 2" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        if (row == 3) __asm__(#mnemonic " %0, %1, %2, 3" : "=r"(rd) : "r"(rs1), "r"(rs2));         \
        return rd;                                                                                 \
    }

/* rs1 ^ SubBytes of byte `row` of rs2, left in its row. */
ZKNE_INSTRUCTION(aes32esi)

/* rs1 ^ MixColumns of that. */
ZKNE_INSTRUCTION(aes32esmi)

#endif
#endif
