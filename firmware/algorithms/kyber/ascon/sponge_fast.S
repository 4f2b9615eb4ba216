/* Whole blocks of Ascon-XOF v1.2. The state stays in its registers from block to block. */
#include "../../ascon/fast/sponge.inc"

#define BYTES s0
#define END s1
#define SAVED_REGISTERS ra, BYTES, END MASK_REGISTERS
#define FRAME ((4 * (3 + MASK_COUNT) + 15) & -16)

local_function sponge_rounds
    rounds 0
    ret
end_function sponge_rounds

.macro absorb
    absorb_block BYTES
    call sponge_rounds
.endm

.macro squeeze
    call sponge_rounds
    store_lane X0, 0, BYTES, V, W
.endm

/* a0 = state, a1 = bytes, a2 = size */
.irp step, absorb, squeeze
function sponge_\step
    addi sp, sp, -FRAME
    each_word sw, 0, sp, SAVED_REGISTERS
    mv BYTES, a1
    add END, a1, a2
    set_masks
    each_word lw, 0, a0, X0, X1, X2, X3, X4
1:  \step
    addi BYTES, BYTES, 8
    bne BYTES, END, 1b
    each_word sw, 0, a0, X0, X1, X2, X3, X4
    each_word lw, 0, sp, SAVED_REGISTERS
    addi sp, sp, FRAME
    ret
end_function sponge_\step
.endr
