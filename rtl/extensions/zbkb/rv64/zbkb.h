/* Zbkb on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZBKB_H
#define ZBKB_H
#ifndef __ASSEMBLER__

#include "intrinsics64.h"

BINARY_INSTRUCTION64(andn) /* rs1 & ~rs2 */
BINARY_INSTRUCTION64(orn)
BINARY_INSTRUCTION64(xnor)
BINARY_INSTRUCTION64(rol)
BINARY_INSTRUCTION64(pack)
BINARY_INSTRUCTION64(packh)
UNARY_INSTRUCTION64(brev8)
UNARY_INSTRUCTION64(rev8)
BINARY_INSTRUCTION(rolw)
BINARY_INSTRUCTION(packw)

/* `%i` makes these `rori` and `roriw` when the amount is a constant. */
#define ZBKB_ROTATION(mnemonic, suffix, type)                                                      \
    static inline __attribute__((always_inline)) type mnemonic(type rs1, unsigned amount) {        \
        __asm__("ror%i2" suffix " %0, %1, %2" : "=r"(rs1) : "r"(rs1), "rI"(amount));               \
        return rs1;                                                                                \
    }

ZBKB_ROTATION(ror, "", uint64_t)
ZBKB_ROTATION(rorw, "w", uint32_t)

#endif
#endif
