/* Zknd on RV64 for C. GCC 12 has no builtins for it; assembly uses the mnemonics as they are. */
#ifndef ZKND_H
#define ZKND_H
#ifndef __ASSEMBLER__

#include "aes64_intrinsics.h"

/* Columns 0 and 1 of InvShiftRows and InvSubBytes of the state rs2:rs1. */
AES64_INSTRUCTION(aes64ds)

/* InvMixColumns of those. */
AES64_INSTRUCTION(aes64dsm)

/* InvMixColumns of two columns, for the round keys of the equivalent inverse cipher. */
static inline __attribute__((always_inline)) uint64_t aes64im(uint64_t rs1) {
    uint64_t rd;
    __asm__("aes64im %0, %1" : "=r"(rd) : "r"(rs1));
    return rd;
}

#endif
#endif
