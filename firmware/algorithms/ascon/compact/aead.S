/* Ascon-AEAD128 (SP 800-232, section 4.1) and Ascon-128 of v1.2, with the state in registers
 * throughout. Whole blocks at aligned addresses move as words, and the rest as bytes. */
#include "rounds.inc"

#include "blocks.inc"

#define IN a0
#define OUT s2
#define END s3  /* of the input's whole blocks; at first, the parameters */
#define REST s4 /* the bytes after them */
#define K0 s5, s6

/* Five masks leave no registers for K1, which then waits in the frame between its uses. */
#if MASK_COUNT == 5
#define K1 T, U
#define SAVED_REGISTERS ra, s0, s1, OUT, END, REST, K0 MASK_REGISTERS
#else
#define K1 s7, s8
#define SAVED_REGISTERS ra, s0, s1, OUT, END, REST, K0, K1 MASK_REGISTERS
#endif

/* The frame starts with room for 16 bytes. */
#define OUTPUT 16
#define INPUT (OUTPUT+4)
#define SIZE (INPUT+4)
#define TAG (SIZE+4)
#define SAVED (TAG+4)
#define FRAME ((SAVED + 4 * (10 + MASK_COUNT) + 15) & -16)

.macro spill_k1 instruction
    .if MASK_COUNT == 5
        each_word \instruction, FRAME-8, sp, K1
    .endif
.endm

local_function ascon_permute_registers
    round_loop
    ret
end_function ascon_permute_registers

.macro permute rounds
    load_counter s0, 12-\rounds
    call ascon_permute_registers
.endm

/* Copies the 16 bytes at `from` to `to`. Changes both, T and W. */
.macro copy_pair to, from
    addi W, \from, 16
9:  lbu T, 0(\from)
    sb T, 0(\to)
    addi \from, \from, 1
    addi \to, \to, 1
    bne \from, W, 9b
.endm

/* Lanes 3 and 4 = the 16 bytes at IN. */
local_function ascon_load_pair
    andi T, IN, 3
    beqz T, 1f
    mv V, sp
    copy_pair V, IN
    mv IN, sp
1:  load_lane X3, 0, IN
    load_lane X4, 8, IN
    ret
end_function ascon_load_pair

/* Puts the rate into the frame as bytes, from V to W those that the input has. At END, that is its
 * rest, and the padding is added after it. */
local_function ascon_open_rate
    store_lane X0, 0, sp, V, W
    .if ASCON_RATE == 16
        store_lane X1, 8, sp, V, W
    .endif
    mv V, sp
    addi W, sp, ASCON_RATE
    bne IN, END, 1f
    add W, sp, REST
    lbu T, 0(W)
    xori T, T, PADDING
    sb T, 0(W)
1:  ret
end_function ascon_open_rate

local_function ascon_close_rate
    load_lane X0, 0, sp
    .if ASCON_RATE == 16
        load_lane X1, 8, sp
    .endif
    ret
end_function ascon_close_rate

/* Adds the REST bytes at IN and their padding to the state, with the permutation after each whole
 * block. `mode` is absorb, encrypt or decrypt. */
.macro duplex mode
    andi END, REST, -ASCON_RATE
    add END, END, IN
    andi REST, REST, ASCON_RATE - 1
    beq IN, END, .Lbytes\@
    .ifc \mode, absorb
        andi T, IN, 3
    .else
        or T, IN, OUT
        andi T, T, 3
    .endif
    bnez T, .Lbytes\@
.Lwords\@:
    .ifc \mode, absorb
        absorb_block IN
    .else
        \mode\()_block OUT, IN
        addi OUT, OUT, ASCON_RATE
    .endif
    addi IN, IN, ASCON_RATE
    permute ASCON_ROUNDS
    bne IN, END, .Lwords\@
    j .Lbytes\@
.Lwhole\@:
    permute ASCON_ROUNDS
.Lbytes\@:
    call ascon_open_rate
    beq V, W, .Lclose\@
.Lbyte\@:
    lbu T, 0(IN)
    lbu U, 0(V)
    xor U, U, T
    .ifc \mode, decrypt
        sb T, 0(V)
    .else
        sb U, 0(V)
    .endif
    .ifnc \mode, absorb
        sb U, 0(OUT)
        addi OUT, OUT, 1
    .endif
    addi IN, IN, 1
    addi V, V, 1
    bne V, W, .Lbyte\@
.Lclose\@:
    call ascon_close_rate
    addi W, sp, ASCON_RATE
    beq V, W, .Lwhole\@
.endm

/* Leaves the tag in lanes 3 and 4, and its address in IN. */
.macro process mode
    addi sp, sp, -FRAME
    each_word sw, SAVED, sp, SAVED_REGISTERS
    each_word sw, OUTPUT, sp, a1, a2, a3, a4
    mv END, a0
    mv OUT, a1
    set_masks
    load_counter s1, 12

    lw IN, KEY(END)
    call ascon_load_pair
    move_lane mv, K0, X3
    move_lane mv, K1, X4
    spill_k1 sw
    lw IN, NONCE(END)
    call ascon_load_pair
    set_lane X0, ASCON_IV
    move_lane mv, X1, K0
    spill_k1 lw
    move_lane not, X2, K1
    permute 12
    xor_lane X3, K0
    spill_k1 lw
    xor_lane X4, K1

    lw REST, AD_SIZE(END)
    beqz REST, .Lmessage\@
    lw IN, AD(END)
    duplex absorb
    permute ASCON_ROUNDS
.Lmessage\@:
    separate_domains
    each_word lw, INPUT, sp, IN, REST
    duplex \mode

    spill_k1 lw
    add_after_rate K0, K1
    permute 12
    xor_lane X3, K0
    spill_k1 lw
    xor_lane X4, K1
    lw IN, TAG(sp)
.endm

.macro leave
    each_word lw, SAVED, sp, SAVED_REGISTERS
    addi sp, sp, FRAME
    ret
.endm

function aead_encrypt
    process encrypt
    mv OUT, IN
    andi T, IN, 3
    beqz T, 1f
    mv IN, sp
1:  store_lane X3, 0, IN, X3
    store_lane X4, 8, IN, X4
    beq IN, OUT, 2f
    copy_pair OUT, IN
2:  leave
end_function aead_encrypt

/* The comparison takes the same time wherever the tags differ. */
function aead_decrypt
    process decrypt
    move_lane mv, K0, X3
    move_lane mv, K1, X4
    spill_k1 sw
    call ascon_load_pair
    xor_lane X3, K0
    spill_k1 lw
    xor_lane X4, K1
    or a0, X3L, X3H
    or a0, a0, X4L
    or a0, a0, X4H
    beqz a0, 2f
    li a0, -1
    lw V, OUTPUT(sp)
1:  beq V, OUT, 2f
    sb zero, 0(V)
    addi V, V, 1
    j 1b
2:  leave
end_function aead_decrypt
