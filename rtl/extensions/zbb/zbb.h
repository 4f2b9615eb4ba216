/* Zbb on RV32 for C. GCC 12 emits all but rev8 and orc.b from plain C or its builtins, though not
 * wherever it could. Assembly uses the mnemonics. */
#ifndef ZBB_H
#define ZBB_H
#ifndef __ASSEMBLER__

#include "intrinsics.h"

#ifdef __riscv_zbkb
#include "zbkb.h"
#else
BINARY_INSTRUCTION(andn) /* rs1 & ~rs2 */
BINARY_INSTRUCTION(orn)
BINARY_INSTRUCTION(xnor)
BINARY_INSTRUCTION(rol)
UNARY_INSTRUCTION(rev8)
ROTATION_INSTRUCTION(ror)
#endif

UNARY_INSTRUCTION(clz)
UNARY_INSTRUCTION(ctz)
UNARY_INSTRUCTION(cpop)
UNARY_FUNCTION(orc_b, "orc.b")

#endif
#endif
