/* gcm_shortcut for RV32, on the loop of AES-CTR, which caches most of the first two rounds.
 * A message has fewer than 2^28 blocks, so that loop's carry never leaves the last 32 bits. */
#include "ctr_fast.S"

/* a0 = key, a1 = nonce, a2 = out, a3 = in, a4 = size, a5 = secrets */
function gcm_shortcut
    enter FRAME_BYTES
    unaligned_words lw, t2, 0, a1, t0, t1, t2
    store_block t0, t1, t2, zero, COUNTER, sp
    sw a2, TAIL_OUT(sp)
    sw a3, BUFFER(sp)
    sw a4, SIZE(sp)
    mv s0, a5
    mv a1, a0
    take_key
#if !KEY_IS_EXPANDED
    mv a0, sp
    mv a1, s0
    mv a2, s0
    call aes_encrypt
#endif

    aes_setup
    .if !AES_STEPS_USE_A4_TO_A7
        load_block LAST_KEY, (16*AES_ROUNDS), KEYS
    .endif
    call ctr_refresh
    addi IN, s0, 16
    mv OUT, IN
    find_keys
    load_block KEY_3, (16*3), KEYS
    load_block KEY_4, (16*4), KEYS
    load_block KEY_5, (16*5), KEYS

    /* Block 1 masks the tag, and the message starts with block 2. */
    li RUN, 1 - 256
    call ctr_loop
    lw OUT, TAIL_OUT(sp)
    lw IN, BUFFER(sp)
    lw t4, SIZE(sp)
    srli t4, t4, 4
    cipher_blocks ctr_loop, ctr_refresh

    /* The keystream for a partial block is added in the buffer. */
    lw t0, SIZE(sp)
    andi t0, t0, 15
    beqz t0, 1f
    sw OUT, TAIL_OUT(sp)
    addi OUT, sp, BUFFER
    copy_short OUT, IN, t0
    mv IN, OUT
    addi RUN, RUN, -256
    call ctr_loop
    lw t0, SIZE(sp)
    lw t1, TAIL_OUT(sp)
    andi t0, t0, 15
    addi IN, sp, BUFFER
    copy_short t1, IN, t0
1:  leave FRAME_BYTES
end_function gcm_shortcut
