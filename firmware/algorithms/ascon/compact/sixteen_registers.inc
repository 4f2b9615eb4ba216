/* The permutation on RV32E. Lanes 0 to 2 stay in registers. Of lanes 3 and 4, a register has the
 * half that the S-box takes next, and the frame the other. */

#define LOW_3 0
#define LOW_4 4
#define HIGH_3 8
#define HIGH_4 12
#define COUNTER 16
#define STATE 20
#define SAVED 24
#define FRAME 48

/* The linear layer of lane 3 or 4. Takes its high half from the frame, and leaves its low one there. */
.macro diffuse_through_frame index, a, b, high, source, low_slot, high_slot
    lw \high, \high_slot(sp)
    .if ASCON_INTERLEAVED /* which needs V, and can work in place */
        diffuse \index, \a, \b, \source, \high, \source
        sw \source, \low_slot(sp)
    .else
        diffuse \index, \a, \b, V, \high, \source
        sw V, \low_slot(sp)
    .endif
.endm

/* a0 is the state, and a1 the counter of the first round. */
local_function ascon_rounds
    addi sp, sp, -FRAME
    each_word sw, STATE, sp, a0, ra, s0, s1
    mv W, a1
    mv T, a0
    each_word lw, 0, T, X0, X1, X2, U, X3H, V, X4H
    each_word sw, LOW_3, sp, U, V

    .balign 4
1:  add_constant_and_high_sbox W
    sw W, COUNTER(sp)
    each_word sw, HIGH_3, sp, X3H, X4H
    each_word lw, LOW_3, sp, X3L, X4L
    sbox LOW_HALVES, DISPLACED_4_LAST
    diffuse_through_frame 4, 7, 41, X4H, X3L, LOW_4, HIGH_4
    diffuse_through_frame 3, 10, 17, X3H, X1L, LOW_3, HIGH_3
    diffuse 1, 39, 61, X1, X0L
    diffuse 0, 19, 28, X0, X2L
    diffuse 2, 1, 6, X2, W
    lw W, COUNTER(sp)
    addi W, W, COUNTER_STEP
    load_counter T, 12
    bne W, T, 1b

    lw T, STATE(sp)
    each_word lw, LOW_3, sp, U, V
    each_word sw, 0, T, X0, X1, X2, U, X3H, V, X4H
    each_word lw, SAVED, sp, ra, s0, s1
    addi sp, sp, FRAME
    ret
end_function ascon_rounds
