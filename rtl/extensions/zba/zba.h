/* Zba on RV32 for C. Compilers also emit it from plain C; assembly uses the mnemonics. */
#ifndef ZBA_H
#define ZBA_H
#ifndef __ASSEMBLER__

#include "intrinsics.h"

BINARY_INSTRUCTION(sh1add) /* (rs1 << 1) + rs2 */
BINARY_INSTRUCTION(sh2add)
BINARY_INSTRUCTION(sh3add)

#endif
#endif
