/* Zkne on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKNE_H
#define ZKNE_H
#ifndef __ASSEMBLER__

#include "aes64_intrinsics.h"

/* Columns 0 and 1 of ShiftRows and SubBytes of the state rs2:rs1. Swap them for columns 2 and 3. */
BINARY_INSTRUCTION64(aes64es)

/* MixColumns of those. */
BINARY_INSTRUCTION64(aes64esm)

#endif
#endif
