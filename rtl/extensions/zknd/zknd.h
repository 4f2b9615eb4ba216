/* Zknd on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKND_H
#define ZKND_H
#ifndef __ASSEMBLER__

#include "row_instruction.h"

/* rs1 ^ InvSubBytes of byte `row` of rs2, left in its row. */
ROW_INSTRUCTION(aes32dsi)

/* rs1 ^ InvMixColumns of that. */
ROW_INSTRUCTION(aes32dsmi)

#endif
#endif
