/* AES rounds with RV64's Zkne, or Zknd in the inverse, on blocks that lie in two registers each. */
#include "aes_build.h"
#include "assembly.h"

#if AES_INVERSE
#define AES64_SUB aes64ds
#define AES64_SUB_MIX aes64dsm
#else
#define AES64_SUB aes64es
#define AES64_SUB_MIX aes64esm
#endif

.equ AES_KEY_WORDS, AES_KEY_BITS / 32
.equ AES_ROUNDS, AES_KEY_WORDS + 6
.equ AES_SCHEDULE_BYTES, 16 * (AES_ROUNDS + 1)

/* A block alternates between two sets of registers, so that the other can take the next key. */
#define EVEN t0, t1
#define ODD t2, t3

/* The address is a multiple of 8. */
.macro aes64_load x0, x1, offset, base
    ld \x0, \offset(\base)
    ld \x1, \offset + 8(\base)
.endm

.macro aes64_store x0, x1, offset, base
    sd \x0, \offset(\base)
    sd \x1, \offset + 8(\base)
.endm

/* x ^= y */
.macro aes64_add x0, x1, y0, y1
    xor \x0, \x0, \y0
    xor \x1, \x1, \y1
.endm

/* y = a round of x with the key k. y may be either. It goes through t4 and t5, because CVA6 stalls
 * on a write to a register that one of these instructions has just written. */
.macro aes64_round y0, y1, k0, k1, x0, x1, instruction=AES64_SUB_MIX
    \instruction t4, \x0, \x1
    \instruction t5, \x1, \x0
    xor \y0, \k0, t4
    xor \y1, \k1, t5
.endm

.macro aes64_last_round operands:vararg
    aes64_round \operands, AES64_SUB
.endm

/* Rounds `first` to `last`, each of which leaves the block in the registers of its parity. */
.macro aes64_rounds first, last, schedule
    .set .Lround, \first
    .rept \last - \first + 1
        .if .Lround & 1
            aes64_load ODD, (16*AES_KEY_OF_ROUND(.Lround)), \schedule
            aes64_round ODD, ODD, EVEN
        .else
            aes64_load EVEN, (16*AES_KEY_OF_ROUND(.Lround)), \schedule
            .if .Lround == AES_ROUNDS
                aes64_last_round EVEN, EVEN, ODD
            .else
                aes64_round EVEN, EVEN, ODD
            .endif
        .endif
        .set .Lround, .Lround + 1
    .endr
.endm
