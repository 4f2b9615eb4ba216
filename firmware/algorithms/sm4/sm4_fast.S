/* The functions of block.h, fully unrolled, on little-endian words. On RV64, only the lower half of
 * a register counts.
 *
 * A variant's sm4_step.inc supplies these, where the transform is `ed` for T or `ks` for T':
 *   sm4_setup transform          run once before its steps; may keep a6 and a7
 *   sm4_step transform, sum, x   sum ^= the transform of x; may change a4 and a5
 */
#include "assembly.h"
#include "sm4.h"
#include "sm4_step.inc"

table sm4_round_constants
    .set .Lround, 0
    .rept SM4_ROUNDS
        .set .Lconstant, SM4_CK(.Lround)
        .word SM4_SWAPPED(.Lconstant)
        .set .Lround, .Lround + 1
    .endr
end_table sm4_round_constants

/* Round .Lround, whose key or constant is in t5; t4 holds the sum of the two words not named. With
 * a stride, it stores its result in the schedule, at `first` + `stride` times its number. */
.macro round transform, keys, first, stride, sum, other
    xor a3, t4, t5
    .if .Lround + 1 < SM4_ROUNDS
        lw t5, 4 * (.Lround + 1)(\keys)
    .endif
    xor a3, a3, \other
    sm4_step \transform, \sum, a3
    .if \stride
        sw \sum, \first + \stride * .Lround(a0)
    .endif
    .set .Lround, .Lround + 1
.endm

.macro two_rounds x0, x1, x2, x3, how:vararg
    xor t4, \x2, \x3
    round \how, \x0, \x1
    round \how, \x1, \x0
.endm

.macro rounds transform, keys, first=0, stride=0
    sm4_setup \transform
    lw t5, 0(\keys)
    .set .Lround, 0
    .rept SM4_ROUNDS / 4
        two_rounds t0, t1, t2, t3, \transform, \keys, \first, \stride
        two_rounds t2, t3, t0, t1, \transform, \keys, \first, \stride
    .endr
.endm

.macro each_word instruction, base, words:vararg
    .set .Loffset, 0
    .irp word, \words
        \instruction \word, .Loffset(\base)
        .set .Loffset, .Loffset + 4
    .endr
.endm

.macro add_constant word, constant
    li a4, \constant
    xor \word, \word, a4
.endm

/* a0 = schedule, a1 = key */
.macro expansion name, first, stride
function \name
#ifdef ALIGNED_ACCESS_ONLY
    andi a3, a1, 3
    bnez a3, 2f
#endif
1:  each_word lw, a1, t0, t1, t2, t3
    lla a2, sm4_round_constants
    add_constant t0, .Lfk0
    add_constant t1, .Lfk1
    add_constant t2, .Lfk2
    add_constant t3, .Lfk3
    rounds ks, a2, \first, \stride
    ret
#ifdef ALIGNED_ACCESS_ONLY
2:  addi a2, a0, 16
3:  lbu a3, 15(a1)
    addi a1, a1, -1
    addi a2, a2, -1
    sb a3, 0(a2)
    bne a2, a0, 3b
    mv a1, a0
    j 1b
#endif
end_function \name
.endm

/* a0 = schedule, a1 = out, a2 = in */
.macro cipher name
function \name
    each_word lw, a2, t0, t1, t2, t3
    rounds ed, a0
    each_word sw, a1, t3, t2, t1, t0
    ret
end_function \name
.endm

/* Sign-extended, so that `li` takes two instructions on RV64 too. */
#define SIGNED_WORD(w) (((w) ^ 0x80000000) - 0x80000000)
.equ .Lfk0, SIGNED_WORD(SM4_SWAPPED(SM4_FK0))
.equ .Lfk1, SIGNED_WORD(SM4_SWAPPED(SM4_FK1))
.equ .Lfk2, SIGNED_WORD(SM4_SWAPPED(SM4_FK2))
.equ .Lfk3, SIGNED_WORD(SM4_SWAPPED(SM4_FK3))

expansion block_expand_key, 0, 4
cipher block_encrypt

/* Decryption is encryption with the round keys in reverse. */
expansion block_expand_decrypt_key, (4*SM4_ROUNDS-4), -4
cipher block_decrypt
