/* The permutation as a loop over one round. Between rounds, lane 2 is complemented. */
#include "round.inc"

.if ASCON_COMPLEMENTED != 0b00100
    .error "These rounds keep lane 2 complemented"
.endif

/* Takes true inputs and complements y2. With xnor and andn, it takes x2 complemented too. */
.macro sbox x0, x1, x2, x3, x4, y0, y1, y2, y3, y4, xor_x2=xor, and_x2=and
    \xor_x2 T, \x1, \x2
    \and_x2 U, T, \x2
    xor U, U, \x4
    xor U, U, \x0
    xor V, \x4, \x3
    or \x3, \x3, T
    \xor_x2 \x3, \x3, \x2
    and \y2, \x4, V
    xor \y2, \y2, T
    or \x4, \x0, V
    or \x1, \x1, U
    xor \y0, \x1, V
    xor \y1, \x3, U
    xor \y3, \x4, T
    xor \y4, \y0, U
.endm

/* The loop adds the complement of the round constant, which also makes lane 2 true again. Its
 * counter is that complement itself, or for interleaved lanes an address in a table of them. */
#if ASCON_INTERLEAVED
#define COUNTER_STEP 4

table ascon_round_constants
    .irp round, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        constant_lane ROUND_CONSTANT(\round)
        .half ~.Llow, ~.Lhigh
    .endr
end_table ascon_round_constants

.macro load_counter rd, round
    la \rd, ascon_round_constants + COUNTER_STEP * (\round)
.endm

.macro add_constant_and_high_sbox counter
    lh T, 0(\counter)
    lh U, 2(\counter)
    xor X2L, X2L, T
    xor X2H, X2H, U
    sbox HIGH_HALVES, HIGH_HALVES
.endm
#else
#define COUNTER_STEP 0x0f

.macro load_counter rd, round
    li \rd, ~ROUND_CONSTANT(\round)
.endm

.macro add_constant_and_high_sbox counter
    xor X2L, X2L, \counter
    .if HAS_ROTATIONS
        sbox HIGH_HALVES, HIGH_HALVES, xnor, andn
    .else
        not X2H, X2H
        sbox HIGH_HALVES, HIGH_HALVES
    .endif
.endm
#endif

/* The rounds from the counter in s0 up to the one in s1. */
.macro round_loop
    .balign 4
1:  add_constant_and_high_sbox s0
    sbox LOW_HALVES, DISPLACED_4_LAST
    linear_layer_4_last
    addi s0, s0, COUNTER_STEP
    bne s0, s1, 1b
.endm
