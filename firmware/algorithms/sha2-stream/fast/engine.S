/* The fast hash's block, for a context. It is 10 kB of code, so one copy serves both a block of
 * words in the context and blocks of bytes in the message. */
#include "sha2_frame.inc"

/* Of `struct sha2`, in which a size takes the room of a word. */
.equ CONTEXT_BLOCK, 9 * WORD_BYTES
.equ CONTEXT_AT, OUTPUT_AT
.equ NEXT_AT, SIZE_AT

.macro context_word register, index
    lw \register, CONTEXT_BLOCK + WORD32_AT(\index)(CURSOR)
.endm

/* Asks for no bytes, with an `end` of 0. */
function sha2_compress_words
    li a2, 0
    j sha2_compress_bytes
end_function sha2_compress_words

function sha2_compress_bytes
    enter
    sw a2, END_AT(sp)
    mv CURSOR, a0
    mv TMP0, a1
    mv TMP1, a2
#if SHA2_WORD_BITS == 32
    each_state_word load_state_word, CURSOR
#endif
    bnez TMP1, .Lbytes
    .set .Lword, 0
    .rept BLOCK_WORDS32
        set_block_word .Lword, context_word, TMP2
        .set .Lword, .Lword + 1
    .endr
    sw zero, NEXT_AT(sp)
    j .Lrounds

    /* TMP0 is the start of the block. */
    .balign 4
.Lbytes:
    addi CURSOR, TMP0, BLOCK_BYTES
    sw CURSOR, NEXT_AT(sp)
    align_block
    prepare_swap TMP0
    read_block
    lw CURSOR, CONTEXT_AT(sp)
.Lrounds:
    compress_block CURSOR, in_state=1
    each_state_word store_state_word, CURSOR
    lw TMP0, NEXT_AT(sp)
    lw TMP1, END_AT(sp)
    bne TMP0, TMP1, .Lbytes
    leave
end_function sha2_compress_bytes
