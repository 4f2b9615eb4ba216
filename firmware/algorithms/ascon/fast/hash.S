/* The hashes and XOFs (SP 800-232, sections 5.1 and 5.2), which differ in ASCON_IV. */
#include "sponge.inc"

#define IN a0
#define END s0 /* of the message's full blocks */
#define OUT s1

#define SAVED_REGISTERS ra, END, OUT MASK_REGISTERS
#define MESSAGE_SIZE AFTER_BLOCK
#define DIGEST_LEFT (AFTER_BLOCK + 4)
#define SAVED (AFTER_BLOCK+8)
#define FRAME ((SAVED + 4 * (3 + MASK_COUNT) + 15) & -16)

.macro constant_diffuse word, x, a, b
    .set \word, \x ^ (\x >> \a | (\x << (64 - \a))) ^ (\x >> \b | (\x << (64 - \b)))
.endm

/* The state after initialisation is a constant, so the assembler runs that permutation. The S-box
 * is the equations of section 3.3, factored. */
.macro set_initial_state
    .set .Lx0, ASCON_IV
    .irp word, .Lx1, .Lx2, .Lx3, .Lx4
        .set \word, 0
    .endr
    .irp round, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        .set .Lx2, .Lx2 ^ ROUND_CONSTANT(\round)
        .set .Ly0, (.Lx1 & ~(.Lx0 ^ .Lx2 ^ .Lx4)) ^ .Lx0 ^ .Lx2 ^ .Lx3
        .set .Ly1, ((.Lx1 ^ .Lx2) | (.Lx1 ^ .Lx3)) ^ .Lx0 ^ .Lx4
        .set .Ly2, (.Lx3 | ~.Lx4) ^ .Lx1 ^ .Lx2
        .set .Ly3, (.Lx0 | (.Lx3 ^ .Lx4)) ^ .Lx1 ^ .Lx2
        .set .Ly4, (.Lx1 & ~(.Lx0 ^ .Lx4)) ^ .Lx3 ^ .Lx4
        constant_diffuse .Lx0, .Ly0, 19, 28
        constant_diffuse .Lx1, .Ly1, 39, 61
        constant_diffuse .Lx2, .Ly2, 1, 6
        constant_diffuse .Lx3, .Ly3, 10, 17
        constant_diffuse .Lx4, .Ly4, 7, 41
    .endr
    set_lane X0, .Lx0
    set_lane X1, ~.Lx1
    set_lane X2, ~.Lx2
    set_lane X3, .Lx3
    set_lane X4, .Lx4
.endm

/* Absorbs the blocks from IN to END, of which there is at least one. With IN at END, a call to
 * .Lpermute is the permutation alone, so one copy of the rounds serves all of the sponge. */
local_function ascon_absorb
1:  absorb_block IN
    addi IN, IN, 8
.Lpermute:
    rounds 0
    bne IN, END, 1b
    ret
end_function ascon_absorb

function hash
    addi sp, sp, -FRAME
    each_word sw, SAVED, sp, SAVED_REGISTERS
    sw a1, DIGEST_LEFT(sp)
    sw a3, MESSAGE_SIZE(sp)
    mv OUT, a0
    mv IN, a2
    andi END, a3, -8
    add END, END, IN
    set_masks
    set_initial_state

    beq IN, END, 1f
    call ascon_absorb
1:  lw W, MESSAGE_SIZE(sp)
    pad_partial_block IN
    absorb_block sp

    /* IN and END stay equal, and both count the bytes of the digest that are left. */
    lw END, DIGEST_LEFT(sp)
2:  mv IN, END
    call .Lpermute
    addi END, END, -8
    bltz END, 4f
    store_lane X0, 0, OUT, V, W
    addi OUT, OUT, 8
    bnez END, 2b

3:  each_word lw, SAVED, sp, SAVED_REGISTERS
    addi sp, sp, FRAME
    ret

4:  store_lane X0, BLOCK, sp, X0
    mv W, END
    write_partial_block OUT
    j 3b
end_function hash
