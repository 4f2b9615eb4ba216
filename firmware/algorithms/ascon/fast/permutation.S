/* The permutation, unrolled, on a state in memory. The fast modes expand the rounds themselves,
 * so that their state never leaves the registers. */
#include "rounds.inc"

.irp count, 6, 8, 12
function ascon_p\count
    each_word lw, 0, a0, X0, X1, X2, X3, X4
    rounds 12-\count
    each_word sw, 0, a0, X0, X1, X2, X3, X4
    ret
end_function ascon_p\count
.endr
