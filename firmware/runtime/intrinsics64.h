/* As intrinsics.h, for instructions on whole registers of RV64. */
#ifndef INTRINSICS64_H
#define INTRINSICS64_H

#include "intrinsics.h"

#define UNARY_INSTRUCTION64(mnemonic)                                                              \
    static inline __attribute__((always_inline)) uint64_t mnemonic(uint64_t rs1) {                 \
        __asm__(#mnemonic " %0, %1" : "=r"(rs1) : "r"(rs1));                                       \
        return rs1;                                                                                \
    }

#define BINARY_INSTRUCTION64(mnemonic)                                                             \
    static inline __attribute__((always_inline)) uint64_t mnemonic(uint64_t rs1, uint64_t rs2) {   \
        __asm__(#mnemonic " %0, %1, %2" : "=r"(rs1) : "r"(rs1), "r"(rs2));                         \
        return rs1;                                                                                \
    }

#endif
