/* Whole blocks of ChaCha20 (RFC 8439 section 2.3), unrolled, with the state in registers. */
#include "assembly.h"
#include "chacha_layout.inc"
#include "chacha_rotate.inc"
#include "move_words.inc"

#define STATE a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, s0, s1, s2, s3, s4, s5
#define SAVED s0, s1, s2, s3, s4, s5

.macro step a, b, d, amount
    add \a, \a, \b
    xor \d, \d, \a
    rotate_left \d, \amount, t6
.endm

.macro quarter_round a, b, c, d
    step \a, \b, \d, 16
    step \c, \d, \b, 12
    step \a, \b, \d, 8
    step \c, \d, \b, 7
.endm

/* The state arrives with three of the first quarter rounds done. */
.macro rounds x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15
    .irp pair, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
        quarter_round \x0, \x4, \x8, \x12
        .if \pair > 1
            quarter_round \x1, \x5, \x9, \x13
            quarter_round \x2, \x6, \x10, \x14
            quarter_round \x3, \x7, \x11, \x15
        .endif
        quarter_round \x0, \x5, \x10, \x15
        quarter_round \x1, \x6, \x11, \x12
        quarter_round \x2, \x7, \x8, \x13
        quarter_round \x3, \x4, \x9, \x14
    .endr
.endm

/* The counter is in column 0, so the first quarter round of the others serves every block.
 * a0 = chacha */
function chacha_cache_columns
    .irp column, 4, 8, 12
        lw t0, INPUT+\column(a0)
        lw t1, INPUT+\column+16(a0)
        lw t2, INPUT+\column+32(a0)
        lw t3, INPUT+\column+48(a0)
        quarter_round t0, t1, t2, t3
        sw t0, CACHED+\column(a0)
        sw t1, CACHED+\column+16(a0)
        sw t2, CACHED+\column+32(a0)
        sw t3, CACHED+\column+48(a0)
    .endr
    ret
end_function chacha_cache_columns

/* a0 = chacha, a1 = out, a2 = in, a3 = the end of in, one or more whole blocks on.
 * Advances a1 and a2, and keeps a0. */
function chacha_xor_blocks
    addi sp, sp, -32
    move_words sw, 0, sp, SAVED
1:  .set offset, 0
    .irp x, STATE
        .if offset % 16
            lw \x, CACHED+offset(a0)
        .else
            lw \x, INPUT+offset(a0)
        .endif
        .set offset, offset + 4
    .endr
    rounds STATE

    /* a4 is free once the first word is out, and takes the counter. */
    .set offset, 0
    .irp x, STATE
        .if offset == COUNTER
            lw a4, COUNTER(a0)
            add \x, \x, a4
        .else
            lw t6, INPUT+offset(a0)
            add \x, \x, t6
        .endif
        lw t6, offset(a2)
        xor \x, \x, t6
        sw \x, offset(a1)
        .set offset, offset + 4
    .endr
    addi a1, a1, 64
    addi a2, a2, 64
    addi a4, a4, 1
    sw a4, COUNTER(a0)
    beq a2, a3, 2f
    j 1b
2:  move_words lw, 0, sp, SAVED
    addi sp, sp, 32
    ret
end_function chacha_xor_blocks
