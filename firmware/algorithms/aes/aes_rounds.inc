/* AES rounds (FIPS 197 section 5.1) for assembly, on blocks that lie in four registers each.
 *
 * A variant's aes_step.inc supplies, the rounds through aes_by_row.inc or aes_by_block.inc:
 *   aes_setup               run before the rounds, and again after any change to a4 to a7
 *   aes_round y, k, x       y = a round of x with the key k. y may be k. May change x.
 *   aes_last_round y, x     y ^= ShiftRows(SubBytes(x)), so y holds the key. May change x.
 *   AES_STEPS_USE_A4_TO_A7  if 0, the rounds leave these registers alone
 *   AES_TILED               if 1, the block and the keys of the full rounds are not in columns
 *   AES_MIXED_KEYS          if 1, their keys have been through InvMixColumns (section 5.3.5)
 *
 * Round 1 is the business of `aes_rounds`, since a tiled block changes its form there.
 * aes_schedule.inc lists what a variant supplies for the key schedule.
 */
#include "aes_build.h"
#include "assembly.h"
#include "unaligned.h"

#include "aes_step.inc"

.equ AES_KEY_WORDS, AES_KEY_BITS / 32
.equ AES_ROUNDS, AES_KEY_WORDS + 6
.equ AES_SCHEDULE_BYTES, 16 * (AES_ROUNDS + 1)

/* InvShiftRows is ShiftRows with columns 1 and 3 exchanged, so one set of macros serves both. */
.equ AES_MIRRORED, AES_INVERSE && !AES_TILED

/* A round cannot work in place, so a block alternates between two sets of registers. */
#define EVEN t0, t1, t2, t3
#define ODD t4, t5, t6, a3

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

/* The same for a caller's bytes, at any alignment. */
.macro read_any_block x0, x1, x2, x3, base
    unaligned_words lw, \x2, 0, \base, \x0, \x1, \x2, \x3
.endm

.macro write_any_block x0, x1, x2, x3, base, scratch
    unaligned_words sw, \scratch, 0, \base, \x0, \x1, \x2, \x3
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

/* Rounds `first` to `last`, each of which leaves the block in the registers of its parity. */
.macro aes_rounds first, last, schedule
    .if AES_TILED && \first == 1
        aes_tile EVEN
    .endif
    .set .Lround, \first
    .rept \last - \first + 1
        .if .Lround & 1
            aes_keyed_round \schedule, ODD, EVEN
        .else
            aes_keyed_round \schedule, EVEN, ODD
        .endif
        .set .Lround, .Lround + 1
    .endr
.endm

.macro aes_keyed_round schedule, y0, y1, y2, y3, x0, x1, x2, x3
    load_block \y0, \y1, \y2, \y3, (16*AES_KEY_OF_ROUND(.Lround)), \schedule
    .if AES_MIRRORED
        aes_round \y0, \y3, \y2, \y1, \y0, \y3, \y2, \y1, \x0, \x3, \x2, \x1
    .else
        aes_round \y0, \y1, \y2, \y3, \y0, \y1, \y2, \y3, \x0, \x1, \x2, \x3
    .endif
.endm
