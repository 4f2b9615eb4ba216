/* Zbkc on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZBKC_H
#define ZBKC_H
#ifndef __ASSEMBLER__

#include "intrinsics64.h"

/* The low and the high half of the product. */
BINARY_INSTRUCTION64(clmul)
BINARY_INSTRUCTION64(clmulh)

#endif
#endif
