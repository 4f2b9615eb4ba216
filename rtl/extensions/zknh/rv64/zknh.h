/* Zknh on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKNH_H
#define ZKNH_H
#ifndef __ASSEMBLER__

#include "intrinsics64.h"

UNARY_INSTRUCTION(sha256sum0)
UNARY_INSTRUCTION(sha256sum1)
UNARY_INSTRUCTION(sha256sig0)
UNARY_INSTRUCTION(sha256sig1)

UNARY_INSTRUCTION64(sha512sum0)
UNARY_INSTRUCTION64(sha512sum1)
UNARY_INSTRUCTION64(sha512sig0)
UNARY_INSTRUCTION64(sha512sig1)

#endif
#endif
