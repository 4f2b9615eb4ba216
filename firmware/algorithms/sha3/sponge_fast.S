/* The sponge of SHA-3, SHAKE and TurboSHAKE (FIPS 202, sections 4 to 6). The state stays in the
 * permutation's frame from block to block, and its parities stay in their registers. */
#include "keccak_round.inc"
#include "unaligned.h"

#define RATE_LANES (SHA3_RATE_BYTES/8)
#define DIGEST_ROWS ((SHA3_DIGEST_BYTES+39)/40)

#define DIGEST CALLER_WORDS
#define DIGEST_LEFT (CALLER_WORDS+4)
#define MESSAGE (CALLER_WORDS+8)
#define MESSAGE_LEFT (CALLER_WORDS+12) /* negative once the padded block is in */

/* With all ones in t0. */
.macro clear_word
    .if IS_COMPLEMENTED(.Lword)
        sw t0, STATE + 4 * .Lword(sp)
    .else
        sw zero, STATE + 4 * .Lword(sp)
    .endif
    .if .Lword < 10
        .set .Lflip, (.Lflipped_parities >> (.Lword / 2)) & 1
        rri addi, .Lparity, 0, -.Lflip
    .endif
.endm

/* XORs a0 (x10) or a1 (x11) into a word of the state, and into its parity. */
.macro absorb_word word, register
    .set .Lparity, C(0,(\word)%10)
    lw a2, STATE + 4 * (\word)(sp)
    xor a2, a2, x\register
    sw a2, STATE + 4 * (\word)(sp)
    rrr xor, .Lparity, .Lparity, \register
.endm

/* Reads the lane at s0 into a0 and a1. Bit 0 of t1 says that it is complemented. */
.macro next_lane
    lw a0, 0(s0)
    lw a1, 4(s0)
    addi s0, s0, 8
    .if COMPLEMENTED_LANES
        slli a2, t1, 31
        srai a2, a2, 31
        xor a0, a0, a2
        xor a1, a1, a2
        srli t1, t1, 1
    .endif
    deinterleave
.endm

function hash
    open_frame
    sw a0, DIGEST(sp)
    sw a1, DIGEST_LEFT(sp)
    li t0, -1
    for_words clear_word
    mv a4, a2

    /* a4 is the block, and a3 the size of the message from there on. */
.Lblock:
    prepare_interleaving
    addi a0, a4, SHA3_RATE_BYTES
    sw a0, MESSAGE(sp)
    addi a0, a3, -SHA3_RATE_BYTES
    sw a0, MESSAGE_LEFT(sp)
#ifdef ALIGNED_ACCESS_ONLY
    /* A block that is not aligned is read from a copy, in the state that is idle. */
    andi a1, a4, 3
    beqz a1, .Laligned
    addi s1, a4, SHA3_RATE_BYTES
    bgez a0, 1f
    add s1, a4, a3
    beqz a3, .Laligned
1:  addi s0, sp, OTHER_STATE
    copy_each_byte s0, a4, s1, a1
    addi a4, sp, OTHER_STATE
.Laligned:
#endif
    bgez a0, .Lwhole_block

    /* The padding ends in the block's last bit, which is the top bit of an odd word. */
    li a0, 0x80000000
    absorb_word (2*RATE_LANES-1), 10

    /* The lane in which the message ends: perhaps a word, up to three bytes, and the suffix. */
    li a0, SHA3_SUFFIX
    add s0, a4, a3
    andi s1, a3, -4
    add s1, a4, s1
    beq s0, s1, 2f
1:  lbu a2, -1(s0)
    slli a0, a0, 8
    or a0, a0, a2
    addi s0, s0, -1
    bne s0, s1, 1b
2:  li a1, 0
    andi a2, a3, 4
    beqz a2, 3f
    mv a1, a0
    lw a0, -4(s1)
3:  srli a3, a3, 3
    slli a3, a3, 2
    lui a2, %hi(sha3_lane_entries)
    add a2, a2, a3
    lw a2, %lo(sha3_lane_entries)(a2)
    jr a2

    /* Last lane first, so that a short block enters part of the way down. */
.Lwhole_block:
    .irp lane, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
        .if \lane < RATE_LANES
            lw a0, 8 * \lane(a4)
            lw a1, 8 * \lane + 4(a4)
.Lloaded\lane:
            interleave
            absorb_word (2*\lane), 10
            absorb_word (2*\lane+1), 11
        .endif
    .endr

.Lpermute:
    for_kept_words load_kept
    jal t0, keccak_leading_rounds
    lw t0, MESSAGE_LEFT(sp)
    bgez t0, .Lwhole_round
    lw t0, DIGEST_LEFT(sp)
    li t1, SHA3_DIGEST_BYTES
    bgtu t0, t1, .Lwhole_round

    /* What is left of the digest lies in the first rows, so the others are never made. */
    closing_round rows=DIGEST_ROWS
    j .Lsqueeze

.Lwhole_round:
    round OTHER_STATE, -8
    for_kept_words store_kept
    lw a4, MESSAGE(sp)
    lw a3, MESSAGE_LEFT(sp)
    bltz a3, .Lsqueeze
    j .Lblock

    /* a4 is the output, a3 the bytes wanted from this block, s0 the lane and s1 the end of the
     * whole lanes. */
.Lsqueeze:
    prepare_interleaving
    lw a4, DIGEST(sp)
    lw a3, DIGEST_LEFT(sp)
    addi a0, a3, -SHA3_RATE_BYTES
    sw a0, DIGEST_LEFT(sp)
    blez a0, 1f
    li a3, SHA3_RATE_BYTES
1:  addi s0, sp, STATE
    andi s1, a3, -8
    add s1, a4, s1
    .if COMPLEMENTED_LANES
        li t1, COMPLEMENTED_LANES
    .endif
    beq a4, s1, 3f
2:  next_lane
    unaligned_words sw, a2, 0, a4, a0, a1
    addi a4, a4, 8
    bne a4, s1, 2b
3:  lw a0, DIGEST_LEFT(sp)
    blez a0, 4f
    sw a4, DIGEST(sp)
    j .Lpermute

4:  andi a3, a3, 7
    beqz a3, 6f
    next_lane
    add s1, a4, a3
5:  sb a0, 0(a4)
    srli a0, a0, 8
    slli a2, a1, 24
    or a0, a0, a2
    srli a1, a1, 8
    addi a4, a4, 1
    bne a4, s1, 5b
6:  close_frame
    ret
end_function hash

table sha3_lane_entries
    .irp lane, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20
        .if \lane < RATE_LANES
            .word .Lloaded\lane
        .endif
    .endr
end_table sha3_lane_entries
