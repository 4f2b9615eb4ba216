/* Where the assembly keeps the state. With the scratch registers, that is every caller-saved
 * register but a0. A lane is a low and a high register, whatever its layout. */
#include "bit_manipulation.h"
#include "unaligned.h"

#ifdef __riscv_32e
/* RV32E has twelve registers to use, so lanes 3 and 4 hold one half at a time. */
#define X0L a5
#define X0H t0
#define X1L t1
#define X1H t2
#define X2L s0
#define X2H s1
#define X3L a0
#define X3H a0
#define X4L ra
#define X4H ra
#else
#define X0L a5
#define X0H a6
#define X1L a7
#define X1H t0
#define X2L t1
#define X2H t2
#define X3L t3
#define X3H t4
#define X4L t5
#define X4H t6
#endif

#define X0 X0L, X0H
#define X1 X1L, X1H
#define X2 X2L, X2H
#define X3 X3L, X3H
#define X4 X4L, X4H

#define LOW_HALVES X0L, X1L, X2L, X3L, X4L
#define HIGH_HALVES X0H, X1H, X2H, X3H, X4H

/* Scratch. These have two-byte encodings. */
#define T a1
#define U a2
#define V a3
#define W a4

#ifdef __riscv_zbkb
#define ZBKB 1
#else
#define ZBKB 0
#endif

/* Applies lw or sw to each of the registers, at consecutive words. */
.macro each_word instruction, offset, base, registers:vararg
    .set .Loffset, \offset
    .irp register, \registers
        \instruction \register, .Loffset(\base)
        .set .Loffset, .Loffset + 4
    .endr
.endm

/* The same for the two words of a lane's bytes. A mode that defines ASCON_ANY_ALIGNMENT has not
 * tested their address, and lends a scratch register for that. */
.macro lane_words instruction, scratch, offset, base, first, second
#ifdef ASCON_ANY_ALIGNMENT
    unaligned_words \instruction, \scratch, \offset, \base, \first, \second
#else
    each_word \instruction, \offset, \base, \first, \second
#endif
.endm
