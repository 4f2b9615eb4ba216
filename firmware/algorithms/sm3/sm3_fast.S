/* The compression function (section 5.3), unrolled, with the state and 16 message words in
 * registers. t0 to t2 are scratch. */
#include "assembly.h"
#include "unaligned.h"

#define SPARE ra
#include "sm3_bits.inc"
#include "sm3_permutations.inc"

#define STATE a0, a1, a2, a3, a4, a5, a6, a7
#define SAVED s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
#define WINDOW SAVED, t3, t4, t5, t6

.equ STATE_POINTER, 52
.equ COPY, 64 /* of a block that is not aligned */
#ifdef ALIGNED_ACCESS_ONLY
.equ FRAME_BYTES, COPY + 64
#else
.equ FRAME_BYTES, COPY
#endif

/* Runs a macro on each register and the offset of its word. */
.macro each action, registers:vararg
    .set offset, 0
    .irp x, \registers
        \action \x, offset
        .set offset, offset + 4
    .endr
.endm

.macro save x, at
    sw \x, \at(sp)
.endm

.macro restore x, at
    lw \x, \at(sp)
.endm

.macro load_message x, at
    lw \x, \at(a1)
    swap_bytes \x
.endm

.macro load_state x, at
    lw \x, \at(t0)
.endm

.macro feed_forward x, at
    lw t1, \at(t0)
    xor \x, \x, t1
    sw \x, \at(t0)
.endm

/* Section 5.3.2. W[j] takes the place of W[j - 16]. The others are named by how far back they lie. */
.macro expand w, back13, back9, back6, back3
    xor \w, \w, \back9
    xor_rotated \w, \back3, 15
    p1 \w
    xor_rotated \w, \back13, 7
    xor \w, \w, \back6
.endm

/* Round j of section 5.3.3. It leaves the new A in d and the new E in h. */
.macro round a, b, c, d, e, f, g, h, w, ahead4
    .if j < 16
        rotated_constant t1, 0x79cc4519, j, (j==0)
    .else
        rotated_constant t1, 0x7a879d8a, (j&31), (j==16)
    .endif
    rotate_left t0, \a, 12
    add t1, t1, t0
    add t1, t1, \e
    rotate_left t1, t1, 7 /* SS1 */
    xor t0, t0, t1        /* SS2 */
    add \d, \d, t0
    add \h, \h, t1
    xor t0, \w, \ahead4
    add \d, \d, t0
    add \h, \h, \w

    xor t0, \b, \c
    xor t1, \f, \g
    .if j < 16
        xor t0, t0, \a
        xor t1, t1, \e
    .else
        and t0, t0, \a
        and t2, \b, \c
        xor t0, t0, t2
        and t1, t1, \e
        xor t1, t1, \g
    .endif
    add \d, \d, t0
    add \h, \h, t1
    p0 \h
    rotate_left \b, \b, 9
    rotate_left \f, \f, 19
.endm

/* Sixteen rounds, with W[j] in w0. After each, the registers take their neighbours' roles. */
.macro rounds a, b, c, d, e, f, g, h, w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15
    .if j >= 12
        expand \w4, \w7, \w11, \w14, \w1
    .endif
    round \a, \b, \c, \d, \e, \f, \g, \h, \w0, \w4
    .set j, j + 1
    .if j % 16
        rounds \d, \a, \b, \c, \h, \e, \f, \g, \w1, \w2, \w3, \w4, \w5, \w6, \w7, \w8, \w9, \w10, \w11, \w12, \w13, \w14, \w15, \w0
    .endif
.endm

/* a0 = state, a1 = block */
function compress
    addi sp, sp, -FRAME_BYTES
    each save, SAVED, ra
    sw a0, STATE_POINTER(sp)
    align_input a1, 64, COPY, t0, t1, t2
    prepare_swap
    each load_message, WINDOW
    mv t0, a0
    each load_state, STATE

    .set j, 0
    .rept 4
        rounds STATE, WINDOW
    .endr

    lw t0, STATE_POINTER(sp)
    each feed_forward, STATE
    each restore, SAVED, ra
    addi sp, sp, FRAME_BYTES
    ret
end_function compress
