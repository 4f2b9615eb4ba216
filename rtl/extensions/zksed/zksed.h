/* Zksed on RV32 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKSED_H
#define ZKSED_H
#ifndef __ASSEMBLER__

#include "row_instruction.h"

/* rs1 ^ L of the S-box of byte `row` of rs2. Words are as a little-endian load leaves them. */
ROW_INSTRUCTION(sm4ed)

/* The same with L', for the key schedule. */
ROW_INSTRUCTION(sm4ks)

#endif
#endif
