/* The XOF of compact/counter.c, two blocks at a time, so that a round key is loaded once for both.
 * The blocks of a stream differ only in their last byte, which reaches one S-box in round 1 and
 * four in round 2. The sums of the others are worked out when the stream starts. */
#include "aes_rounds.inc"

/* struct xof. The count lies in the top byte, as in the block's last word. */
.equ SEED, 0
.equ COUNT, 4
.equ ROUND_1_SUM, 8
.equ ROUND_2_SUMS, 12

#define XOF a0
#define OUT a1
#define SCHEDULE a2
#define OTHER_EVEN s0, s1, s2, s3
#define OTHER_ODD s4, s5, s6, s7
#define END s8

function symmetric_prepare
    tail aes_expand_key
end_function symmetric_prepare

/* a0 = xof, a1 = seed, a2 = indices */
function symmetric_xof_start
    aes_setup
    sw a1, SEED(XOF)
    sw zero, COUNT(XOF)
    load_block EVEN, 0, a1
    xor t0, t0, a2
    load_block ODD, 16, a1
    mix_column t4, t4, t0, t1, t2, none
    mix_column t5, t5, t1, t2, t3, t0
    mix_column t6, t6, t2, t3, t0, t1
    mix_column a3, a3, t3, t0, t1, t2
    sw t4, ROUND_1_SUM(XOF)
    load_block EVEN, 32, a1
    aes_round EVEN, EVEN, none, t5, t6, a3
    store_block EVEN, ROUND_2_SUMS, XOF
    ret
end_function symmetric_xof_start

/* The key is in y, which is the first block's result too. */
.macro both_rounds y0, y1, y2, y3, x0, x1, x2, x3, v0, v1, v2, v3, u0, u1, u2, u3
    aes_round \v0, \v1, \v2, \v3, \y0, \y1, \y2, \y3, \u0, \u1, \u2, \u3
    aes_round \y0, \y1, \y2, \y3, \y0, \y1, \y2, \y3, \x0, \x1, \x2, \x3
.endm

.macro each_saved instruction
    .set .Lslot, 0
    .irp register, OTHER_EVEN, OTHER_ODD, END
        \instruction \register, .Lslot(sp)
        .set .Lslot, .Lslot + 4
    .endr
.endm

/* a0 = xof, a1 = out, a2 = size */
function symmetric_xof_squeeze
    addi sp, sp, -48
    each_saved sw
    add END, OUT, a2
    lw SCHEDULE, SEED(XOF)
    aes_setup
    .balign 4
    /* Column 0 after round 1, of the first block in t4 and of the second in s4. */
1:  lw t4, COUNT(XOF)
    lui t5, 2 << 12
    add t5, t5, t4
    sw t5, COUNT(XOF)
    lw t5, 12(SCHEDULE)
    xor t5, t5, t4
    lui t6, 1 << 12
    xor t6, t6, t5
    lw t4, ROUND_1_SUM(XOF)
    aes_sub_mix s4, t4, t6, 3
    aes_sub_mix t4, t4, t5, 3
    load_block EVEN, ROUND_2_SUMS, XOF
    both_rounds EVEN, t4, none, none, none, OTHER_EVEN, s4, none, none, none

    .set .Lround, 3
    .rept AES_ROUNDS - 3
        .if .Lround & 1
            load_block ODD, (16*.Lround), SCHEDULE
            both_rounds ODD, EVEN, OTHER_ODD, OTHER_EVEN
        .else
            load_block EVEN, (16*.Lround), SCHEDULE
            both_rounds EVEN, ODD, OTHER_EVEN, OTHER_ODD
        .endif
        .set .Lround, .Lround + 1
    .endr

    load_block EVEN, (16*AES_ROUNDS), SCHEDULE
    xor_blocks OTHER_EVEN, EVEN, zero, zero, zero, zero
    aes_last_round EVEN, ODD
    aes_last_round OTHER_EVEN, OTHER_ODD
    store_block EVEN, 0, OUT
    store_block OTHER_EVEN, 16, OUT
    addi OUT, OUT, 32
    bne OUT, END, 1b
    each_saved lw
    addi sp, sp, 48
    ret
end_function symmetric_xof_squeeze
