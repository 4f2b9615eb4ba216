/* The permutation for C, as ascon.h declares it. */
#include "rounds.inc"

#ifdef __riscv_32e
#include "sixteen_registers.inc"
#else
/* a0 is the state, and a1 the counter of the first round. */
local_function ascon_rounds
    addi sp, sp, -16
    each_word sw, 0, sp, s0, s1
    mv s0, a1
    load_counter s1, 12
    each_word lw, 0, a0, X0, X1, X2, X3, X4
    round_loop
    each_word sw, 0, a0, X0, X1, X2, X3, X4
    each_word lw, 0, sp, s0, s1
    addi sp, sp, 16
    ret
end_function ascon_rounds
#endif

.irp rounds, 6, 8, 12
function ascon_p\rounds
    load_counter a1, 12-\rounds
    tail ascon_rounds
end_function ascon_p\rounds
.endr
