/* Zbkb on RV32 for C. GCC 12 emits none of it from plain C; assembly uses the mnemonics. */
#ifndef ZBKB_H
#define ZBKB_H
#ifndef __ASSEMBLER__

#include "intrinsics.h"

BINARY_INSTRUCTION(andn) /* rs1 & ~rs2 */
BINARY_INSTRUCTION(orn)
BINARY_INSTRUCTION(xnor)
BINARY_INSTRUCTION(rol)
BINARY_INSTRUCTION(pack)
BINARY_INSTRUCTION(packh)
UNARY_INSTRUCTION(brev8)
UNARY_INSTRUCTION(rev8)
UNARY_INSTRUCTION(zip)
UNARY_INSTRUCTION(unzip)
ROTATION_INSTRUCTION(ror)

#endif
#endif
