/* The functions of aes.h with RV64's Zkne or Zknd, fully unrolled. */
#include "aes64_rounds.inc"
#include "aes_key.inc"

/* The key schedule's last AES_KEY_WORDS words stay in registers, two in each. */
#if AES_KEY_BITS == 128
#define PAIRS a2, a3
#define LAST_PAIR a3
#elif AES_KEY_BITS == 192
#define PAIRS a2, a3, a4
#define LAST_PAIR a4
#else
#define PAIRS a2, a3, a4, a5
#define LAST_PAIR a5
#endif

/* With this in place of a round's number, aes64ks1i neither rotates nor adds a constant. */
.equ SUB_WORD_ONLY, 10

/* FIPS 197 sections 5.2 and 5.3.5: w[i] and w[i + 1] replace those Nk before them in `pair`, and so
 * on through the `rest`. */
.macro next_pairs previous, pair, rest:vararg
    .if .Lindex < AES_SCHEDULE_BYTES / 4
        .if .Lindex < AES_KEY_WORDS
        .elseif .Lindex % AES_KEY_WORDS == 0
            aes64ks1i t0, \previous, .Lindex / AES_KEY_WORDS - 1
            aes64ks2 \pair, t0, \pair
        .elseif AES_KEY_WORDS == 8 && .Lindex % 8 == 4
            aes64ks1i t0, \previous, SUB_WORD_ONLY
            aes64ks2 \pair, t0, \pair
        .else
            aes64ks2 \pair, \previous, \pair
        .endif
        .if AES_INVERSE && .Lindex >= 4 && .Lindex < 4 * AES_ROUNDS
            aes64im a1, \pair
            sd a1, 4 * .Lindex(a0)
        .else
            sd \pair, 4 * .Lindex(a0)
        .endif
        .set .Lindex, .Lindex + 2
        .ifnb \rest
            next_pairs \pair, \rest
        .endif
    .endif
.endm

/* a0 = schedule, a1 = key */
function AES_EXPANSION
    align_key 8
    .set .Loffset, 0
    .irp pair, PAIRS
        ld \pair, .Loffset(a1)
        .set .Loffset, .Loffset + 8
    .endr
    .set .Lindex, 0
    .rept AES_ROUNDS + 1
        next_pairs LAST_PAIR, PAIRS
    .endr
    ret
end_expansion AES_EXPANSION

/* a0 = schedule, a1 = out, a2 = in */
function AES_CIPHER
    aes64_load EVEN, 0, a2
    aes64_load ODD, (16*AES_KEY_OF_ROUND(0)), a0
    aes64_add EVEN, ODD
    aes64_rounds 1, AES_ROUNDS, a0
    aes64_store EVEN, 0, a1
    ret
end_function AES_CIPHER
