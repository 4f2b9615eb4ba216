/* Zknh on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKNH_H
#define ZKNH_H
#ifndef __ASSEMBLER__

#include <stdint.h>

#define ZKNH_UNARY(mnemonic)                                                                       \
    static inline __attribute__((always_inline)) uint32_t mnemonic(uint32_t rs1) {                 \
        uint32_t rd;                                                                               \
        __asm__(#mnemonic " %0, %1" : "=r"(rd) : "r"(rs1));                                        \
        return rd;                                                                                 \
    }

#define ZKNH_BINARY(mnemonic)                                                                      \
    static inline __attribute__((always_inline)) uint32_t mnemonic(uint32_t rs1, uint32_t rs2) {   \
        uint32_t rd;                                                                               \
        __asm__(#mnemonic " %0, %1, %2" : "=r"(rd) : "r"(rs1), "r"(rs2));                          \
        return rd;                                                                                 \
    }

ZKNH_UNARY(sha256sum0)
ZKNH_UNARY(sha256sum1)
ZKNH_UNARY(sha256sig0)
ZKNH_UNARY(sha256sig1)

/* Each gives one half of the result: rs1 is the same half of the operand, and rs2 the other. */
ZKNH_BINARY(sha512sum0r)
ZKNH_BINARY(sha512sum1r)
ZKNH_BINARY(sha512sig0l)
ZKNH_BINARY(sha512sig1l)
ZKNH_BINARY(sha512sig0h)
ZKNH_BINARY(sha512sig1h)

#endif
#endif
