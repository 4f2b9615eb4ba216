/* Zknh on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKNH_H
#define ZKNH_H
#ifndef __ASSEMBLER__

#include "intrinsics.h"

UNARY_INSTRUCTION(sha256sum0)
UNARY_INSTRUCTION(sha256sum1)
UNARY_INSTRUCTION(sha256sig0)
UNARY_INSTRUCTION(sha256sig1)

/* Each gives one half of the result: rs1 is the same half of the operand, and rs2 the other. */
BINARY_INSTRUCTION(sha512sum0r)
BINARY_INSTRUCTION(sha512sum1r)
BINARY_INSTRUCTION(sha512sig0l)
BINARY_INSTRUCTION(sha512sig1l)
BINARY_INSTRUCTION(sha512sig0h)
BINARY_INSTRUCTION(sha512sig1h)

#endif
#endif
