/* Counter mode (NIST SP 800-38A section 6.5), with as many round keys in registers as fit. */
#include "aes_counter.inc"

#define KEY_3 s0, s1, s2, s3
#define KEY_4 s4, s5, s6, s7
#define KEY_5 s8, s9, s10, s11

.equ BUFFER, MODE_FIELDS
.equ SIZE, BUFFER + 16
.equ TAIL_OUT, SIZE + 4
.equ FRAME_BYTES, TAIL_OUT + 4

local_function ctr_refresh
    enter_helper
    load_block EVEN, COUNTER, sp
    load_block ODD, 0, KEYS
    add_block EVEN, ODD
    cache_counter_rounds EVEN, ODD
    leave_helper
end_function ctr_refresh

local_function ctr_loop
    enter_helper
.Lctr_block:
    lw t4, 12(KEYS)
    counter_rounds EVEN, t4, t4
    aes_round ODD, KEY_3, EVEN
    aes_round EVEN, KEY_4, ODD
    aes_round ODD, KEY_5, EVEN
    aes_rounds 6, (AES_ROUNDS-1), KEYS
    read_any_block EVEN, IN
    aes_last_round EVEN, ODD
    add_last_key EVEN, ODD
    write_any_block EVEN, OUT, t4
    next_block .Lctr_block
    leave_helper
end_function ctr_loop

/* a0 = key, a1 = first counter block, a2 = out, a3 = in, a4 = size */
.macro ctr name
function \name
    enter FRAME_BYTES
    read_any_block EVEN, a1
    store_block EVEN, COUNTER, sp
    sw a4, SIZE(sp)
    srli s0, t3, 24
    mv s1, a2
    mv s2, a3
    mv a1, a0
    expand_key
    call ctr_refresh
    mv RUN, s0
    mv OUT, s1
    mv IN, s2
    find_keys
    load_block KEY_3, (16*3), KEYS
    load_block KEY_4, (16*4), KEYS
    load_block KEY_5, (16*5), KEYS

    lw t4, SIZE(sp)
    srli t4, t4, 4
    cipher_blocks ctr_loop, ctr_refresh

    /* A partial block goes through the buffer. */
    lw t0, SIZE(sp)
    andi t0, t0, 15
    beqz t0, 1f
    addi t1, sp, BUFFER
    copy_short t1, IN, t0
    sw OUT, TAIL_OUT(sp)
    mv IN, t1
    mv OUT, t1
    addi RUN, RUN, -256
    call ctr_loop
    lw t0, SIZE(sp)
    andi t0, t0, 15
    addi t1, sp, BUFFER
    lw OUT, TAIL_OUT(sp)
    copy_short OUT, t1, t0
1:  leave FRAME_BYTES
end_function \name
.endm

ctr stream_encrypt
ctr stream_decrypt

#if KEY_IS_EXPANDED
function stream_expand_key
    tail aes_expand_key
end_function stream_expand_key
#endif
