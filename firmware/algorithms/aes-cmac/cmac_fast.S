/* CMAC (NIST SP 800-38B), with as many round keys in registers as fit.
 *
 * The chain is held as the next input of the cipher, with round key 0 added. So a block of the
 * message joins it in the last round of the block before.
 */
#include "aes_frame.inc"

#define CHAIN EVEN
#define END a1
#define IN a2
#define OUTER_KEYS s0, s1, s2, s3 /* the sum of the first and the last round key */
#define KEY_2 s4, s5, s6, s7
#define KEY_3 s8, s9, s10, s11
#define KEY_4 a4, a5, a6, a7 /* unless the steps need these registers */

.equ SAVED_REGISTERS, FRAME_FIELDS
.equ BUFFER, SAVED_REGISTERS + SAVED_BYTES
.equ TAG, BUFFER + 16
.equ TAG_BYTES, TAG + 4
.equ MESSAGE, TAG_BYTES + 4
.equ SIZE, MESSAGE + 4
.equ FRAME_BYTES, SIZE + 4

/* For each block from IN to END, encrypts the chain and adds that block. */
local_function cmac_loop
    aes_rounds 1, 1, sp
    aes_round EVEN, KEY_2, ODD
    aes_round ODD, KEY_3, EVEN
    .if AES_STEPS_USE_A4_TO_A7
        aes_rounds 4, 4, sp
    .else
        aes_round EVEN, KEY_4, ODD
    .endif
    aes_rounds 5, (AES_ROUNDS-1), sp
    read_any_block CHAIN, IN
    add_block CHAIN, OUTER_KEYS
    aes_last_round CHAIN, ODD
    addi IN, IN, 16
    bne IN, END, cmac_loop
    ret
end_function cmac_loop

/* One pass, on a block of the frame. On round key 0, it leaves the cipher's output as it is. */
.macro chain_block offset
    addi IN, sp, \offset
    addi END, IN, 16
    call cmac_loop
.endm

/* Section 6.1: the chain, as a big-endian number, times x in GF(2^128). A byte takes the top bit of
 * the next, and the last takes R128 for that of the first. Changes a0, t4 and t5. */
local_function cmac_double
    slli t5, t0, 24
    srai t5, t5, 31
    li t4, 0x87000000
    and t5, t5, t4
    li a0, 0x80808080
    .irp word, t3, t2, t1, t0
        and t4, \word, a0
        xor \word, \word, t4
        slli \word, \word, 1
        xor \word, \word, t5
        srli t5, t4, 15
        xor \word, \word, t5
        .ifnc \word, t0
            slli t5, t4, 17
        .endif
    .endr
    ret
end_function cmac_double

/* Section 6.2. a0 = tag, a1 = its size, a2 = key, a4 = message, a5 = its size */
function mac
    enter FRAME_BYTES
    store_block a0, a1, a4, a5, TAG, sp
    mv a0, sp
    mv a1, a2
    call aes_expand_key
    aes_setup
    load_block KEY_2, (16*2), sp
    load_block KEY_3, (16*3), sp
    .if !AES_STEPS_USE_A4_TO_A7
        load_block KEY_4, (16*4), sp
    .endif
    load_block OUTER_KEYS, (16*AES_ROUNDS), sp
    load_block CHAIN, 0, sp
    add_block OUTER_KEYS, CHAIN
    chain_block 0
    call cmac_double

    /* The buffer gets the last block plus its subkey, and END that block's place in the message. */
    lw IN, MESSAGE(sp)
    lw END, SIZE(sp)
    andi a3, END, 15
    seqz t4, END
    or t4, t4, a3
    add END, END, IN
    bnez t4, .Lpad
    addi END, END, -16
    read_any_block ODD, END
    j .Lmask
.Lpad:
    call cmac_double
    store_block zero, zero, zero, zero, BUFFER, sp
    addi a0, sp, BUFFER
    add t4, a0, a3
    li t5, 0x80
    sb t5, 0(t4)
    beqz a3, .Lpadded
    sub END, END, a3
    copy_short a0, END, a3
.Lpadded:
    load_block ODD, BUFFER, sp
.Lmask:
    add_block CHAIN, ODD
    load_block ODD, 0, sp
    beq IN, END, .Lonly_block

    store_block CHAIN, BUFFER, sp
    read_any_block CHAIN, IN
    add_block CHAIN, ODD
    addi IN, IN, 16
    beq IN, END, .Llast_block
    call cmac_loop
.Llast_block:
    chain_block BUFFER
    j .Lfinish
.Lonly_block:
    add_block CHAIN, ODD
.Lfinish:
    chain_block 0

    lw a1, TAG(sp)
    lw a2, TAG_BYTES(sp)
    li t4, 16
    bne a2, t4, 2f
    write_any_block CHAIN, a1, t4
1:  leave FRAME_BYTES
2:  store_block CHAIN, BUFFER, sp
    addi a0, sp, BUFFER
    copy_short a1, a0, a2
    j 1b
end_function mac
