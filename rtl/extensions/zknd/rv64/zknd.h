/* Zknd on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKND_H
#define ZKND_H
#ifndef __ASSEMBLER__

#include "aes64_intrinsics.h"

/* Columns 0 and 1 of InvShiftRows and InvSubBytes of the state rs2:rs1. */
BINARY_INSTRUCTION64(aes64ds)

/* InvMixColumns of those. */
BINARY_INSTRUCTION64(aes64dsm)

/* InvMixColumns of two columns, for the round keys of the equivalent inverse cipher. */
UNARY_INSTRUCTION64(aes64im)

#endif
#endif
