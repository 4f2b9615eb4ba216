/* AES variant V2 for C and assembly. a0 to a3 are the bytes of rs1, least significant first, and
 * b0 to b3 those of rs2. */
#ifndef XAESV2_H
#define XAESV2_H

#ifdef __ASSEMBLER__
/* clang-format off */
.macro v2_sub_enc rd, rs1, rs2
    .insn r 0x0b, 7, 8, \rd, \rs1, \rs2
.endm

.macro v2_sub_dec rd, rs1, rs2
    .insn r 0x0b, 7, 7, \rd, \rs1, \rs2
.endm

.macro v2_mix_enc rd, rs1, rs2
    .insn r 0x0b, 7, 6, \rd, \rs1, \rs2
.endm

.macro v2_mix_dec rd, rs1, rs2
    .insn r 0x0b, 7, 5, \rd, \rs1, \rs2
.endm
/* clang-format on */
#else

#include "intrinsics.h"

/* S[a0, b1, a2, b3] */
BINARY_FUNCTION(v2_sub_enc, ".insn r 0x0b, 7, 8,")

/* InvS[a0, b1, a2, b3] */
BINARY_FUNCTION(v2_sub_dec, ".insn r 0x0b, 7, 7,")

/* Mix[a0, a1, b2, b3] */
BINARY_FUNCTION(v2_mix_enc, ".insn r 0x0b, 7, 6,")

/* InvMix[a0, a1, b2, b3] */
BINARY_FUNCTION(v2_mix_dec, ".insn r 0x0b, 7, 5,")

#endif
#endif
