/* Zbkc on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZBKC_H
#define ZBKC_H
#ifndef __ASSEMBLER__

#include "intrinsics.h"

/* The low and the high half of the product. */
BINARY_INSTRUCTION(clmul)
BINARY_INSTRUCTION(clmulh)

#endif
#endif
