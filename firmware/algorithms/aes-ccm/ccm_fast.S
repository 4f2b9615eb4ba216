/* CCM (NIST SP 800-38C) with two blocks in flight, so that a round key is loaded once for both.
 *
 * The MAC runs one block behind: it is held as the next input of the cipher, with round key 0
 * added, and goes through the rounds beside the next counter block. Its last block goes beside
 * counter block 0, which masks the tag.
 */
#include "aes_counter.inc"

#define MAC EVEN
#define MAC_ODD ODD
#define STREAM s0, s1, s2, s3
#define STREAM_ODD s4, s5, s6, s7
#define KEY_0 s8, s9, s10, s11
#define ZEROS zero, zero, zero, zero

/* struct aead_parameters */
.equ KEY, 0
.equ NONCE, 4
.equ NONCE_SIZE, 8
.equ AD, 12
.equ AD_SIZE, 16
.equ TAG_SIZE, 20

.equ SIZE, MODE_FIELDS
.equ TAG, SIZE + 4
.equ TAG_BYTES, TAG + 4
.equ PLAINTEXT, TAG_BYTES + 4
.equ TAIL_OUT, PLAINTEXT + 4
.equ FIRST_COUNTER, TAIL_OUT + 4    /* the last word of counter block 0 */
.equ BUFFER, FIRST_COUNTER + 4 + 16 /* the 16 bytes before it may be overwritten */
.equ FRAME_BYTES, BUFFER + 16

.macro swap_bytes to, from, spare
#if defined(__riscv_zbkb) || defined(__riscv_zbb)
    rev8 \to, \from
#else
    srli \to, \from, 24
    slli \spare, \from, 24
    or \to, \to, \spare
    .irp byte, 1, 2
        srli \spare, \from, 8 * \byte
        andi \spare, \spare, 0xff
        slli \spare, \spare, 24 - 8 * \byte
        or \to, \to, \spare
    .endr
#endif
.endm

/* Changes only STREAM and STREAM_ODD. */
local_function ccm_refresh
    enter_helper
    load_block STREAM, COUNTER, sp
    add_block STREAM, KEY_0
    cache_counter_rounds STREAM, STREAM_ODD
    leave_helper
end_function ccm_refresh

/* Ciphers a run of blocks and adds their plaintext to the MAC. The last output stays in STREAM. */
.macro ccm_loop name, decrypting
local_function \name
    enter_helper
.Lblock\@:
    aes_rounds 1, 2, KEYS
    counter_rounds STREAM, s11, s4
    .set .Lpair, 3
    .rept AES_ROUNDS - 3
        .if .Lpair & 1
            load_block STREAM_ODD, (16*.Lpair), KEYS
            aes_round MAC_ODD, STREAM_ODD, MAC
            aes_round STREAM_ODD, STREAM_ODD, STREAM
        .else
            load_block STREAM, (16*.Lpair), KEYS
            aes_round MAC, STREAM, MAC_ODD
            aes_round STREAM, STREAM, STREAM_ODD
        .endif
        .set .Lpair, .Lpair + 1
    .endr

    /* Both last rounds need the sum of the plaintext and the last round key. */
    read_any_block STREAM, IN
    .if \decrypting
        aes_last_round STREAM, STREAM_ODD
        xor_blocks MAC, STREAM, KEY_0
        add_last_key STREAM, STREAM_ODD
    .else
        add_last_key STREAM, MAC
        xor_blocks MAC, STREAM, KEY_0
        aes_last_round STREAM, STREAM_ODD
    .endif
    aes_last_round MAC, MAC_ODD
    write_any_block STREAM, OUT, s4
    next_block .Lblock\@
    leave_helper
end_function \name
.endm

/* Writes counter block 0 (appendix A.3) and starts the MAC with B0 (appendix A.2.1).
 * s0 = parameters, s3 = the message's size. Leaves the associated data's size in s1. */
.macro format_first_blocks
    lw a1, NONCE(s0)
    lw a2, NONCE_SIZE(s0)
#ifdef ALIGNED_ACCESS_ONLY
    /* A nonce has 7 to 13 bytes, so its first seven and its last six are all of them. */
    sw zero, COUNTER + 8(sp)
    sw zero, COUNTER + 12(sp)
    li t0, 14
    sub t0, t0, a2 /* the flags are q - 1 */
    sb t0, COUNTER(sp)
    .irp byte, 0, 1, 2, 3, 4, 5, 6
        lbu t0, \byte(a1)
        sb t0, COUNTER + 1 + \byte(sp)
    .endr
    add a1, a1, a2
    add a2, a2, sp
    .irp byte, -6, -5, -4, -3, -2, -1
        lbu t0, \byte(a1)
        sb t0, COUNTER + 1 + \byte(a2)
    .endr
    lw t0, COUNTER(sp)
    lw t1, COUNTER + 4(sp)
#else
    lw t0, 0(a1)
    lw t1, 3(a1)
    slli t0, t0, 8
    addi t0, t0, 14
    sub t0, t0, a2 /* the flags are q - 1 */
    store_block t0, t1, zero, zero, COUNTER, sp
    /* A nonce has 7 to 13 bytes, so its last seven include all that are still missing. */
    add a1, a1, a2
    add a2, a2, sp
    lw t4, -7(a1)
    lw t5, -4(a1)
    sw t4, COUNTER + 1 - 7(a2)
    sw t5, COUNTER + 1 - 4(a2)
#endif
    lw t2, COUNTER + 8(sp)
    lw t3, COUNTER + 12(sp)
    sw t3, FIRST_COUNTER(sp)

    lw t4, TAG_SIZE(s0)
    sw t4, TAG_BYTES(sp)
    addi t4, t4, -2
    slli t4, t4, 2
    or t0, t0, t4
    lw s1, AD_SIZE(s0)
    snez t4, s1
    slli t4, t4, 6
    or t0, t0, t4
    swap_bytes t4, s3, t5
    or t3, t3, t4
    add_block MAC, KEY_0
.endm

/* The length before the associated data puts its blocks two bytes off. May change s2. */
.macro read_associated_block x0, x1, x2, x3, base
#ifdef ALIGNED_ACCESS_ONLY
    andi s2, \base, 3
    addi s2, s2, -2
    bnez s2, .Lother\@
    .set .Lhalves, 0
    .irp word, \x0, \x1, \x2, \x3
        lhu \word, .Lhalves(\base)
        lhu s2, .Lhalves + 2(\base)
        slli s2, s2, 16
        or \word, \word, s2
        .set .Lhalves, .Lhalves + 4
    .endr
    j .Lread\@
.Lother\@:
#endif
    read_any_block \x0, \x1, \x2, \x3, \base
.Lread\@:
.endm

/* Appendix A.2.2: the length, the data, and zeros. s0 = parameters, s1 = bytes left, not 0.
 * The first block and a partial last one are gathered in the buffer. */
.macro absorb_associated_data
    lw s0, AD(s0)
    store_block ZEROS, BUFFER, sp
    srli t4, s1, 8
    sltiu t5, t4, 0xff
    bnez t5, .Lshort_length\@
    li t4, 0xfeff /* the bytes ff fe announce a 32-bit length */
    sh t4, BUFFER(sp)
    swap_bytes t4, s1, t5
#ifdef ALIGNED_ACCESS_ONLY
    sh t4, BUFFER + 2(sp)
    srli t4, t4, 16
    sh t4, BUFFER + 4(sp)
#else
    sw t4, BUFFER + 2(sp)
#endif
    addi a1, sp, BUFFER + 6
    li a2, 10
    j .Lgather\@
.Lshort_length\@:
    sb t4, BUFFER(sp)
    sb s1, BUFFER + 1(sp)
    addi a1, sp, BUFFER + 2
    li a2, 14
    bgeu s1, a2, .Lgather\@
.Lgather_rest\@:
    mv a2, s1
.Lgather\@:
    copy_short a1, s0, a2
    add s0, s0, a2
    sub s1, s1, a2
    addi a0, sp, BUFFER
.Labsorb\@:
    .if AES_STEPS_BY_ROW && AES_STEPS_USE_A4_TO_A7 && AES_ROUNDS > 10
        /* Unrolled, so many table rounds would take 3 kB more to save 2% of their time. */
        aes_rounds 1, 1, KEYS
        mv s2, KEYS
        addi s6, KEYS, 16 * (AES_ROUNDS - 2)
.Ltwo_rounds\@:
        aes_rounds 2, 3, s2
        addi s2, s2, 32
        bne s2, s6, .Ltwo_rounds\@
    .else
        aes_rounds 1, (AES_ROUNDS-1), KEYS
    .endif
    read_associated_block MAC, a0
    aes_last_round MAC, MAC_ODD
    add_last_key MAC, MAC_ODD
    add_block MAC, KEY_0
    mv a0, s0
    addi s0, s0, 16
    addi s1, s1, -16
    bgez s1, .Labsorb\@
    addi s1, s1, 16
    beqz s1, .Labsorbed\@
    mv s0, a0
    store_block ZEROS, BUFFER, sp
    addi a1, sp, BUFFER
    j .Lgather_rest\@
.Labsorbed\@:
.endm

/* Ciphers the message's last bytes, if they are short of a block, through the buffer. */
.macro cipher_tail loop, decrypting
    lw s0, SIZE(sp)
    andi s0, s0, 15
    beqz s0, .Lno_tail\@
    store_block ZEROS, BUFFER, sp
    addi s1, sp, BUFFER
    copy_short s1, IN, s0
    sw OUT, TAIL_OUT(sp)
    mv IN, s1
    mv OUT, s1
    addi RUN, RUN, -256
    call \loop
    lw s0, SIZE(sp)
    andi s0, s0, 15
    addi s1, sp, BUFFER
    lw OUT, TAIL_OUT(sp)
    copy_short OUT, s1, s0
    .if \decrypting
        /* The padding decrypted to key stream, which has to come out of the MAC again. */
        add s1, s1, s0
#ifdef ALIGNED_ACCESS_ONLY
        sb zero, -1(s1)
        sb zero, -2(s1)
        sb zero, -3(s1)
        andi s1, s1, -4
#endif
        store_block ZEROS, -16, s1
        load_block STREAM, BUFFER, sp
        add_block MAC, STREAM
    .endif
.Lno_tail\@:
.endm

/* Everything but the tag's transfer: leaves the whole tag in MAC, its place in a1, its size in a2.
 * a0 = parameters, a1 = out, a2 = in, a3 = size, a4 = tag */
.macro ccm loop, decrypting
    sw a3, SIZE(sp)
    sw a4, TAG(sp)
    mv s0, a0
    mv s3, a3
    mv s4, a1
    mv s5, a2
    lw a1, KEY(a0)
    expand_key
    load_block KEY_0, 0, KEYS
    format_first_blocks
    beqz s1, .Lmessage\@
    absorb_associated_data
.Lmessage\@:
    mv OUT, s4
    mv IN, s5
    srli t4, s3, 4 /* the whole blocks */
    call ccm_refresh
    li RUN, 1
    cipher_blocks \loop, ccm_refresh
    cipher_tail \loop, \decrypting

    lw t4, FIRST_COUNTER(sp)
    lw t5, COUNTER + 12(sp)
    beq t4, t5, .Lcached\@
    sw t4, COUNTER + 12(sp)
    call ccm_refresh
.Lcached\@:
    /* One more pass, on round key 0 as its input. With T the MAC and S0 the mask, decryption
     * leaves MAC = T ^ S0; encryption leaves MAC = T and STREAM = S0 ^ KEY_0. */
    find_keys
    mv IN, KEYS
    addi OUT, sp, BUFFER
    li RUN, -256
    call \loop
    .if !\decrypting
        add_block MAC, STREAM
        add_block MAC, KEY_0
    .endif
    lw a1, TAG(sp)
    lw a2, TAG_BYTES(sp)
.endm

ccm_loop ccm_encrypt_loop, 0
ccm_loop ccm_decrypt_loop, 1

#if KEY_IS_EXPANDED
function aead_expand_key
    tail aes_expand_key
end_function aead_expand_key
#endif

/* Section 6.1. */
function aead_encrypt
    enter FRAME_BYTES
    ccm ccm_encrypt_loop, 0
    li t4, 16
    bne a2, t4, 2f
    write_any_block MAC, a1, t4
1:  leave FRAME_BYTES
2:  store_block MAC, BUFFER, sp
    addi a0, sp, BUFFER
    copy_short a1, a0, a2
    j 1b
end_function aead_encrypt

/* Section 6.2. The comparison takes the same time wherever the tags differ. */
function aead_decrypt
    enter FRAME_BYTES
    sw a1, PLAINTEXT(sp)
    ccm ccm_decrypt_loop, 1
    li t4, 16
    beq a2, t4, 1f
    /* Fill a short tag up with the right bytes. */
    store_block MAC, BUFFER, sp
    addi a0, sp, BUFFER
    copy_short a0, a1, a2
    mv a1, a0
1:  read_any_block STREAM, a1
    add_block MAC, STREAM
    or a0, t0, t1
    or a0, a0, t2
    or a0, a0, t3
    beqz a0, 2f
    lw a0, PLAINTEXT(sp)
    li a1, 0
    lw a2, SIZE(sp)
    call memset
    li a0, -1
2:  leave FRAME_BYTES
end_function aead_decrypt
