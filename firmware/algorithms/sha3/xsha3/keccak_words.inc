/* Keccak's operations on words, for assembly with XSHA3. */
#include "xsha3.h"

#define KECCAK_FUSED_STEPS 1
#define COMPLEMENTED_LANES 0

.macro xor_rol1 rd, plain, rotated, scratch
    rrr sha3.rax1, \rd, \plain, \rotated
.endm

.macro rol_xor rd, rs1, rs2, amount, scratch
    .if \amount
        rrri sha3.xar, \rd, \rs1, \rs2, (32-\amount)&31
    .else
        rrr xor, \rd, \rs1, \rs2
    .endif
.endm

/* Chi on the five words in the registers .Lb. `finish` takes each output from register .Lout. */
.macro chi y, finish
    .irp x, 4, 3, 2, 1, 0
        chi_operands \x
        get .Lb, .Lb, \x
        rrrr sha3.bcax, .Lout, .Lb, .Lsecond, .Lfirst
        \finish \x
    .endr
.endm

/* These convert the lane in a0 and a1, as keccak_words.h does. They change a2. */
.macro prepare_interleaving
.endm

.macro interleave
    sha3.even a2, a0, a1
    sha3.odd a1, a0, a1
    mv a0, a2
.endm

.macro deinterleave
    sha3.zipl a2, a0, a1
    sha3.ziph a1, a0, a1
    mv a0, a2
.endm
