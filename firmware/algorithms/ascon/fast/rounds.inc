/* Unrolled rounds on the state in registers. They use T, U, V and W.
 *
 * Two S-box circuits alternate, so that only every other round has to complement a lane:
 *
 *   complemented lanes   {1, 2} --even round--> {0, 1, 2, 4} --NOT--> {0, 1, 4} --odd--> {1, 2}
 *
 * That NOT is on lane 2, where adding the round constant does it for nothing, except in the high
 * half of a plain lane. A round is thus 31 or 32 instructions and the linear layer. */
#include "round.inc"

.if ASCON_COMPLEMENTED != 0b00110
    .error "These rounds keep lanes 1 and 2 complemented"
.endif

.macro even_sbox x0, x1, x2, x3, x4, y0, y1, y2, y3, y4
    xor T, \x1, \x2
    and U, T, \x1
    xor U, U, \x4
    xor U, U, \x0
    xor V, \x4, \x3
    or \x3, \x3, T
    xor \x3, \x3, \x2
    and \y2, \x4, V
    xor \y2, \y2, T
    or \x1, \x1, U
    xor \y4, \x1, V
    xor \y1, \x3, U
    or \y3, \x0, V
    xor \y3, \y3, T
    xor \y0, \y4, U
.endm

/* With xnor, it complements x2 itself. */
.macro odd_sbox x0, x1, x2, x3, x4, y0, y1, y2, y3, y4, xor_x2=xor
    \xor_x2 T, \x1, \x2
    and U, T, \x1
    xor U, U, \x4
    xor U, U, \x0
    xor V, \x4, \x3
    or \y2, \x4, \x3
    xor \y2, \y2, T
    and \x3, \x3, T
    and \x4, \x0, V
    and \x0, \x1, U
    xor \y0, \x0, V
    xor V, \x1, U
    xor \y1, \x3, U
    xor \y3, \x4, T
    xor \y4, \y0, V
.endm

.macro even_round round
    constant_lane ROUND_CONSTANT(\round)
    xori X2L, X2L, .Llow
    .if .Lhigh
        xori X2H, X2H, .Lhigh
    .endif
    even_sbox HIGH_HALVES, HIGH_HALVES
    even_sbox LOW_HALVES, DISPLACED_0_LAST
    linear_layer_0_last
.endm

.macro odd_round round
    constant_lane ROUND_CONSTANT(\round)
    xori X2L, X2L, ~.Llow
    .if HAS_ROTATIONS && .Lhigh == 0
        odd_sbox HIGH_HALVES, HIGH_HALVES, xnor
    .else
        xori X2H, X2H, ~.Lhigh
        odd_sbox HIGH_HALVES, HIGH_HALVES
    .endif
    odd_sbox LOW_HALVES, DISPLACED_4_LAST
    linear_layer_4_last
.endm

/* The rounds from `first` up to but not including `end`, both even. */
.macro rounds first, end=12
    .set .Lround, \first
    .rept ((\end) - (\first)) / 2
        even_round .Lround
        odd_round .Lround+1
        .set .Lround, .Lround + 2
    .endr
.endm
