/* Zkne on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKNE_H
#define ZKNE_H
#ifndef __ASSEMBLER__

#include "row_instruction.h"

/* rs1 ^ SubBytes of byte `row` of rs2, left in its row. */
ROW_INSTRUCTION(aes32esi)

/* rs1 ^ MixColumns of that. */
ROW_INSTRUCTION(aes32esmi)

#endif
#endif
