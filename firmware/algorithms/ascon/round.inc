/* What the rounds of both styles share (SP 800-232, sections 3.2 to 3.4).
 *
 * An S-box is 15 instructions on half of each lane, none of them a NOT or a move. Five ANDs and
 * ten XORs compute it with some inputs and outputs complemented, and since the linear layer maps
 * a complement to a complement, the next round can take them as they are. Which lanes are
 * complemented decides the circuit; each style has its own. */
#include "assembly.h"
#include "registers.inc"

#include "ascon_lane.inc"
#include "ascon_linear.inc"

/* Section 3.2, with the rounds numbered so that the last is always 11. */
#define ROUND_CONSTANT(round) (0xf0-0x0f*(round))

/* The linear layer cannot work in place, as each half of a result needs both halves of the lane.
 * So an S-box leaves the high halves where they were and each low half in the register of another
 * lane, and the linear layer brings them back, beginning with the register that was left free.
 *
 * These are the S-box's outputs and the matching linear layer, by the lane that is ready last. */
#define DISPLACED_0_LAST X3L, X4L, W, X1L, X2L
#define DISPLACED_4_LAST X2L, X0L, W, X1L, X3L

.macro linear_layer_0_last
    diffuse 0, 19, 28, X0, X3L
    diffuse 3, 10, 17, X3, X1L
    diffuse 1, 39, 61, X1, X4L
    diffuse 4, 7, 41, X4, X2L
    diffuse 2, 1, 6, X2, W
.endm

.macro linear_layer_4_last
    diffuse 4, 7, 41, X4, X3L
    diffuse 3, 10, 17, X3, X1L
    diffuse 1, 39, 61, X1, X0L
    diffuse 0, 19, 28, X0, X2L
    diffuse 2, 1, 6, X2, W
.endm
