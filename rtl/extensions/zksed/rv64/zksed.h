/* Zksed on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKSED_H
#define ZKSED_H
#ifndef __ASSEMBLER__

#include "row_instruction.h"

/* As on RV32: only the operands' low words count. */
ROW_INSTRUCTION(sm4ed)
ROW_INSTRUCTION(sm4ks)

#endif
#endif
