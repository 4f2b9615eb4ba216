/* SHA-256 and SHA-512 (FIPS 180-4) for the fewest cycles: the walk over the message and its
 * padding, around the block of sha256_block.inc or sha512_block.inc. Padding is made where the
 * block is kept, with no copy of the message. Only a core without misaligned access copies a
 * block or a digest that is not aligned. */
#include "sha2_frame.inc"

/* Producers of a word of the last block. */
.macro padding_word register, index
    mv \register, TMP0
.endm

.macro length_word register, index
    .if \index == BLOCK_WORDS32 - 1
        slli \register, TMP0, 3
    .else
        srli \register, TMP0, 29
    .endif
.endm

/* Each operation has the block inline. Assembling only the measured one saves build time. */
#ifdef OPERATION_COMPRESS

function compress
    enter
    addi CURSOR, a1, BLOCK_BYTES
    align_block
    prepare_swap TMP0
    read_block
    lw CURSOR, OUTPUT_AT(sp)
    compress_block CURSOR, in_state=0
    each_state_word store_state_word, CURSOR
    leave
end_function compress

#else

table sha2_initial_state
    INITIAL_STATE(EMIT_WORD)
end_table sha2_initial_state

/* For a block with n whole words of message, entry n of the first table pads the rest of it, and
 * entry n from the end of the second reads those words. `hash` fills both. */
table sha2_padding_entries
table sha2_reading_entries

function hash
    enter
    add t0, a2, a3
    sw t0, END_AT(sp)
    sw a3, SIZE_AT(sp)
    mv CURSOR, a2
    la TMP0, sha2_initial_state
    each_state_word load_state_word, TMP0
    j .Lnext_block

    .balign 4
.Lwhole_block:
    each_state_word store_state_word, sp
    align_block
    prepare_swap TMP0
    read_block sha2_reading_entries
    restore_cursor
    compress_block sp, in_state=1
.Lnext_block:
    lw t0, END_AT(sp)
    addi CURSOR, CURSOR, BLOCK_BYTES
    bltu t0, CURSOR, .Lpast_end
    j .Lwhole_block

    /* Section 5.1. TMP1 is how many bytes of message there are from the start of this block: if
     * negative, the block before had the one bit, and perhaps the length as well. */
.Lpast_end:
    sub TMP1, t0, CURSOR
    addi TMP1, TMP1, BLOCK_BYTES
    li TMP0, -LENGTH_BYTES
    blt TMP1, TMP0, .Ldigest
    each_state_word store_state_word, sp
    li TMP0, 0
    li t1, 0
    bltz TMP1, .Lpad

    /* TMP0 = the last bytes and the one bit, and t1 = the bytes in whole words before them. */
    li TMP0, 0x80000000
    andi t1, TMP1, -4
    andi t2, TMP1, 3
    beqz t2, .Lpad
    sub t2, t0, t2
1:  lbu TMP2, -1(t0)
    addi t0, t0, -1
    slli TMP2, TMP2, 24
    srli TMP0, TMP0, 8
    or TMP0, TMP0, TMP2
    bne t0, t2, 1b

.Lpad:
    align_block t1
    lui TMP2, %hi(sha2_reading_entries + BLOCK_BYTES - 4)
    sub TMP2, TMP2, t1
    lw TMP2, %lo(sha2_reading_entries + BLOCK_BYTES - 4)(TMP2)
    lui t2, %hi(sha2_padding_entries)
    add t2, t2, t1
    lw t2, %lo(sha2_padding_entries)(t2)
    jr t2

    /* The word at which this is entered takes TMP0, and the later ones zero. */
    .set .Lword, 0
    .rept BLOCK_WORDS32
        entry_of sha2_padding_entries
        set_block_word .Lword, padding_word, TMP0
        li TMP0, 0
        .set .Lword, .Lword + 1
    .endr

    li TMP0, BLOCK_BYTES - LENGTH_BYTES
    bge TMP1, TMP0, 2f
    lw TMP0, SIZE_AT(sp)
    set_block_word (BLOCK_WORDS32-2), length_word, TMP1
    set_block_word (BLOCK_WORDS32-1), length_word, TMP1
2:  prepare_swap TMP0
    jr TMP2

.Ldigest:
    lw TMP2, OUTPUT_AT(sp)
#ifdef ALIGNED_ACCESS_ONLY
    andi t0, TMP2, 3
    beqz t0, 3f
    mv TMP2, sp
3:
#endif
    prepare_swap TMP0
    each_state_word store_digest_word, TMP2
#ifdef ALIGNED_ACCESS_ONLY
    beqz t0, 4f
    lw t0, OUTPUT_AT(sp)
    addi t1, sp, 8 * WORD_BYTES
    copy_each_byte t0, TMP2, t1, t2
4:
#endif
    leave
end_function hash

.section .rodata.sha2_padding_entries
end_table sha2_padding_entries
.section .rodata.sha2_reading_entries
end_table sha2_reading_entries

#endif
