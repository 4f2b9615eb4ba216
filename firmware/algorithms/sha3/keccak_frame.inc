/* Where the fast permutation holds its state: the stack frame and the registers that its routines
 * share with their callers. */
#include "assembly.h"
#include "keccak.h"
#include "keccak_words.inc"
#include "numbered.inc"

/* Rounds go to and fro between two copies of the state. */
#define STATE 0
#define OTHER_STATE 200
#define NEXT_CONSTANTS 400
#define LINK 404
#define SAVED_REGISTERS 408
#define CALLER_WORDS 460 /* five, for the function that made the frame */
#define FRAME_BYTES 480

/* The index of half h (0 even, 1 odd) of lane (x, y). */
#define WORD(x, y, h) (10*(y)+2*(x)+(h))
#define IS_COMPLEMENTED(word) ((COMPLEMENTED_LANES>>((word)/2))&1)

/* All 28 free registers, by number. C and D are theta's column parities and its effects on the
 * columns (FIPS 202, section 3.2.1). */
#define D(x, h) (5+2*(x)+(h))  /* t0 to t2, s0, s1, a0 to a4 */
#define C(x, h) (15+2*(x)+(h)) /* a5 to a7, s2 to s8 */
#define W(i) (25+(i))          /* s9 to s11, t3 to t6 */
#define RA 1

/* Eleven words that a round makes late and the next needs early never go through memory. Three
 * wait in registers of D, which the next round can fill only after it has taken them out. None
 * waits in t0, through which the routines link. */
.macro for_kept_words action
    \action WORD(0,2,1), D(4,1)
    \action WORD(1,3,1), D(3,1)
    \action WORD(2,4,1), D(1,0)
    \action WORD(2,2,1), W(0)
    \action WORD(3,3,1), W(1)
    \action WORD(3,2,1), W(2)
    \action WORD(2,3,1), W(3)
    \action WORD(0,3,1), W(4)
    \action WORD(4,4,1), W(5)
    \action WORD(0,4,1), W(6)
    \action WORD(3,4,1), RA
.endm

/* Runs `action` for each word, with its index in .Lword and its parity's register in .Lparity. */
.macro for_words action
    .set .Lword, 0
    .rept 50
        .set .Lparity, C(0,.Lword%10)
        \action
        .set .Lword, .Lword + 1
    .endr
.endm

/* The array .Lhome has the register that keeps each word, or 0. */
.macro clear_home
    put .Lhome, .Lword, 0
.endm
.macro set_home word, register
    put .Lhome, \word, \register
.endm
for_words clear_home
for_kept_words set_home

.macro load_kept word, register
    mem lw, \register, (STATE+4*\word)
.endm
.macro store_kept word, register
    mem sw, \register, (STATE+4*\word)
.endm

.macro transfer_saved mnemonic
    .set .Lslot, SAVED_REGISTERS
    .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
        \mnemonic \register, .Lslot(sp)
        .set .Lslot, .Lslot + 4
    .endr
.endm

.macro open_frame
    addi sp, sp, -FRAME_BYTES
    transfer_saved sw
.endm

.macro close_frame
    transfer_saved lw
    addi sp, sp, FRAME_BYTES
.endm
