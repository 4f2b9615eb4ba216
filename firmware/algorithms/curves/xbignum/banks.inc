/* Three numbers in registers. XBignum holds a column's sum and the carries, so a product needs no
 * more than its operands and its result, and a formula keeps them from one operation to the next.
 * Routines are called as fast/curve_style.h says. */
#include "assembly.h"
#include "xbignum.h"

#define R s0, s1, s2, s3, s4, s5, s6, s7
#define S s8, s9, s10, s11, a4, a5, a6, a7
#define T t0, t1, t2, t3, t4, t5, t6, a3

/* A field's macros need its constant in one register, and overwrite the other. */
#define CONSTANT a2
#define SCRATCH a1

.macro transfer instruction, base, offset, limbs:vararg
    .set .Loffset, \offset
    .irp x, \limbs
        \instruction \x, .Loffset(\base)
        .set .Loffset, .Loffset + 4
    .endr
.endm

.macro load base, offset, bank:vararg
    transfer lw, \base, \offset, \bank
.endm

.macro store base, offset, bank:vararg
    transfer sw, \base, \offset, \bank
.endm

/* A formula has `bytes` of the stack from sp, and the use of ra. */
.macro formula name, bytes
    function \name
    .set .Lframe, (\bytes + 4 + 15) & -16
    addi sp, sp, -.Lframe
    sw ra, .Lframe - 4(sp)
.endm

.macro end_formula name
    lw ra, .Lframe - 4(sp)
    addi sp, sp, .Lframe
    ret
    end_function \name
.endm

/* In a build with -DCHECK_BOUNDS, traps unless x is below the limit, a register. */
.macro assert_below x, limit
#ifdef CHECK_BOUNDS
    bltu \x, \limit, .Lholds\@
    ebreak
.Lholds\@:
#endif
.endm

.macro column_term term, how, rd, x, y
    .if .Lis_first
        bn.\term\().\how \rd, \x, \y
    .else
        bn.\term \x, \y
    .endif
    .set .Lis_first, 0
.endm

/* Adds column k of the product of two banks, or of the square of one given twice. Its first term
 * has the form `how`, start or next, and so moves the word before it to rd. */
.macro column k, how, rd, u0, u1, u2, u3, u4, u5, u6, u7, v0, v:vararg
    .set .Lis_first, 1
    .set .Li, 0
    .irp x, \u0, \u1, \u2, \u3, \u4, \u5, \u6, \u7
        .set .Lj, 0
        .irp y, \v0, \v
            .if .Li + .Lj == \k
                .ifnc \u0, \v0
                    column_term mac, \how, \rd, \x, \y
                .else
                    .if .Li == .Lj
                        column_term mac, \how, \rd, \x, \y
                    .elseif .Li < .Lj
                        column_term mac2, \how, \rd, \x, \y
                    .endif
                .endif
            .endif
            .set .Lj, .Lj + 1
        .endr
        .set .Li, .Li + 1
    .endr
.endm

/* The parameters of a macro on banks, and the same as arguments. */
#define RESULT r0, r1, r2, r3, r4, r5, r6, r7
#define FIRST u0, u1, u2, u3, u4, u5, u6, u7
#define SECOND v0, v1, v2, v3, v4, v5, v6, v7
#define THE_RESULT \r0, \r1, \r2, \r3, \r4, \r5, \r6, \r7
#define THE_OPERANDS \u0, \u1, \u2, \u3, \u4, \u5, \u6, \u7, \v0, \v1, \v2, \v3, \v4, \v5, \v6, \v7

/* Limbs 1 to 6 of a sum or difference, which give limbs 0 to 5 of the result. */
.macro middle_limbs term, RESULT, FIRST, SECOND
    bn.\term\().next \r0, \u1, \v1
    bn.\term\().next \r1, \u2, \v2
    bn.\term\().next \r2, \u3, \v3
    bn.\term\().next \r3, \u4, \v4
    bn.\term\().next \r4, \u5, \v5
    bn.\term\().next \r5, \u6, \v6
.endm
