/* The functions of aes.h, fully unrolled. */
#include "aes_rounds.inc"

/* The key schedule's last AES_KEY_WORDS words stay in registers. */
#if AES_KEY_BITS == 128
#define WORDS t0, t1, t2, t3
#define LAST_WORD t3
#elif AES_KEY_BITS == 192
#define WORDS t0, t1, t2, t3, t4, t5
#define LAST_WORD t5
#else
#define WORDS t0, t1, t2, t3, t4, t5, t6, a3
#define LAST_WORD a3
#endif

/* FIPS 197 section 5.2: w[i] replaces w[i - Nk] in `word`, and so on through the `rest`. */
.macro next_words previous, word, rest:vararg
    .if .Lindex < AES_SCHEDULE_BYTES / 4
        .if .Lindex < AES_KEY_WORDS
            lw \word, 4 * .Lindex(a1) /* Ibex splits it in hardware if it is misaligned */
        .elseif .Lindex % AES_KEY_WORDS == 0
            aes_sub_rot_word \word, \previous
            xori \word, \word, .Lconstant
            .set .Lconstant, (.Lconstant << 1) ^ ((.Lconstant >> 7) * 0x11b)
        .elseif AES_KEY_WORDS == 8 && .Lindex % 8 == 4
            aes_sub_column \word, \word, \previous, \previous, \previous, \previous
        .else
            xor \word, \word, \previous
        .endif
        sw \word, 4 * .Lindex(a0)
        .set .Lindex, .Lindex + 1
        .ifnb \rest
            next_words \word, \rest
        .endif
    .endif
.endm

/* a0 = schedule, a1 = key */
function aes_expand_key
    aes_setup
    .set .Lindex, 0
    .set .Lconstant, 1
    .rept AES_ROUNDS + 1
        next_words LAST_WORD, WORDS
    .endr
    ret
end_function aes_expand_key

/* a0 = schedule, a1 = out, a2 = in */
function aes_encrypt
    aes_setup
    load_block EVEN, 0, a2
    load_block ODD, 0, a0
    add_block EVEN, ODD
    aes_rounds 1, (AES_ROUNDS-1), a0
    load_block EVEN, (16*AES_ROUNDS), a0
    aes_last_round EVEN, ODD
    store_block EVEN, 0, a1
    ret
end_function aes_encrypt
