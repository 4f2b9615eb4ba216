/* AES rounds (FIPS 197 section 5.1) for assembly, on blocks that lie in four registers each.
 *
 * A variant's aes_step.inc supplies:
 *   aes_setup                           run once, before any of the others
 *   aes_sub_mix to, sum, column, row    to = sum ^ MixColumns of SubBytes of one row of `column`
 *   aes_sub_column to, sum, a, b, c, d  to = sum ^ SubBytes of row 0 of a, row 1 of b, and so on
 *   aes_sub_rot_word sum, word          sum ^= SubWord(RotWord(word)); may change a5 to a7
 *   AES_STEPS_USE_A4_TO_A7              if 0, the rounds leave these registers alone
 */
#include "aes_step.inc"
#include "assembly.h"

.equ AES_KEY_WORDS, AES_KEY_BITS / 32
.equ AES_ROUNDS, AES_KEY_WORDS + 6
.equ AES_SCHEDULE_BYTES, 16 * (AES_ROUNDS + 1)

/* A round cannot work in place, so a block alternates between two sets of registers. */
#define EVEN t0, t1, t2, t3
#define ODD t4, t5, t6, a3

/* Ibex splits a misaligned access in hardware, so these two serve buffers of any alignment. */
.macro load_block x0, x1, x2, x3, offset, base
    lw \x0, \offset(\base)
    lw \x1, \offset + 4(\base)
    lw \x2, \offset + 8(\base)
    lw \x3, \offset + 12(\base)
.endm

.macro store_block x0, x1, x2, x3, offset, base
    sw \x0, \offset(\base)
    sw \x1, \offset + 4(\base)
    sw \x2, \offset + 8(\base)
    sw \x3, \offset + 12(\base)
.endm

/* x ^= y */
.macro add_block x0, x1, x2, x3, y0, y1, y2, y3
    xor_blocks \x0, \x1, \x2, \x3, \x0, \x1, \x2, \x3, \y0, \y1, \y2, \y3
.endm

/* z = x ^ y */
.macro xor_blocks z0, z1, z2, z3, x0, x1, x2, x3, y0, y1, y2, y3
    xor \z0, \x0, \y0
    xor \z1, \x1, \y1
    xor \z2, \x2, \y2
    xor \z3, \x3, \y3
.endm

/* A source given as `none` is left out of the sum. */
.macro mix_column to, sum, sources:vararg
    mix_rows \to, \sum, 0, \sources
.endm

.macro mix_rows to, sum, row, source, rest:vararg
    .ifc \source, none
        mix_rows \to, \sum, (\row+1), \rest
    .else
        .ifnb \source
            aes_sub_mix \to, \sum, \source, \row
            mix_rows \to, \to, (\row+1), \rest
        .endif
    .endif
.endm

/* y = a round of x with the key k. y may be k. */
.macro aes_round y0, y1, y2, y3, k0, k1, k2, k3, x0, x1, x2, x3
    mix_column \y0, \k0, \x0, \x1, \x2, \x3
    mix_column \y1, \k1, \x1, \x2, \x3, \x0
    mix_column \y2, \k2, \x2, \x3, \x0, \x1
    mix_column \y3, \k3, \x3, \x0, \x1, \x2
.endm

/* y ^= ShiftRows(SubBytes(x)): the last round, if y held its key. */
.macro aes_last_round y0, y1, y2, y3, x0, x1, x2, x3
    aes_sub_column \y0, \y0, \x0, \x1, \x2, \x3
    aes_sub_column \y1, \y1, \x1, \x2, \x3, \x0
    aes_sub_column \y2, \y2, \x2, \x3, \x0, \x1
    aes_sub_column \y3, \y3, \x3, \x0, \x1, \x2
.endm

/* Rounds `first` to `last`, each of which leaves the block in the registers of its parity. */
.macro aes_rounds first, last, schedule
    .set .Lround, \first
    .rept \last - \first + 1
        .if .Lround & 1
            load_block ODD, (16*.Lround), \schedule
            aes_round ODD, ODD, EVEN
        .else
            load_block EVEN, (16*.Lround), \schedule
            aes_round EVEN, EVEN, ODD
        .endif
        .set .Lround, .Lround + 1
    .endr
.endm
