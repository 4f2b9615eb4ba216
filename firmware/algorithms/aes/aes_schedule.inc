/* The key expansion of FIPS 197 section 5.2, fully unrolled. A variant's aes_step.inc supplies:
 *   aes_schedule_setup           run once, before the others, which may all change a4 to a7
 *   aes_sub_word sum, word       sum ^= SubWord(word), with the forward S-box in either direction
 *   aes_sub_rot_word sum, word   sum ^= SubWord(RotWord(word)), likewise
 *   aes_unmix to, word           if AES_MIXED_KEYS: to = InvMixColumns(word)
 *   aes_store_tiled word, previous, offset   if AES_TILED: stores a word of an inner round key
 *   AES_SCHEDULE_USES_S0         defined if `aes_schedule_setup` takes that register too
 */

/* On RV64 the steps need a2. */
#if __riscv_xlen == 32
#define SAVE sw
#define RESTORE lw
#define SECOND_MIXED a2
#define ALSO_SAVED
#else
#define SAVE sd
#define RESTORE ld
#define SECOND_MIXED s7
#define ALSO_SAVED s7
#endif

/* The last AES_KEY_WORDS words stay in registers, each followed by one for its mixed form. */
#if AES_KEY_BITS == 128
#define WORDS t0, a1, t1, SECOND_MIXED, t2, a3, t3, t4
#define LAST_WORD t3, t4
#define MIXED_SAVED
#elif AES_KEY_BITS == 192
#define WORDS t0, a1, t1, SECOND_MIXED, t2, a3, t3, t6, t4, s1, t5, s2
#define LAST_WORD t5, s2
#define MIXED_SAVED s1, s2
#else
#define WORDS t0, a1, t1, SECOND_MIXED, t2, s1, t3, s2, t4, s3, t5, s4, t6, s5, a3, s6
#define LAST_WORD a3, s6
#define MIXED_SAVED s1, s2, s3, s4, s5, s6
#endif

/* InvMixColumns is linear, so a word that is the sum of two others has the sum of their mixed
 * forms. That pays where mixing takes a step for each byte. */
.equ SUMS_MIXED_WORDS, AES_MIXED_KEYS && AES_STEPS_BY_ROW

.macro each_in_frame instruction, registers:vararg
    .irp register, \registers
        .ifnb \register
            .ifnc \instruction, count
                \instruction \register, .Lslot(sp)
            .endif
            .set .Lslot, .Lslot + __riscv_xlen / 8
        .endif
    .endr
.endm

.macro each_saved instruction
    .set .Lslot, 0
    .if SUMS_MIXED_WORDS
        each_in_frame \instruction, MIXED_SAVED
        each_in_frame \instruction, ALSO_SAVED
    .endif
#ifdef AES_SCHEDULE_USES_S0
    each_in_frame \instruction, s0
#endif
.endm

.macro store_word word, mixed, previous, previous_mixed
    .set .Linner, .Lindex >= 4 && .Lindex < 4 * AES_ROUNDS
    .if .Linner && SUMS_MIXED_WORDS
        .if .Lis_sum && .Lindex >= AES_KEY_WORDS + 4
            xor \mixed, \mixed, \previous_mixed
        .else
            aes_unmix \mixed, \word
        .endif
        sw \mixed, 4 * .Lindex(a0)
    .elseif .Linner && AES_MIXED_KEYS
        aes_unmix a5, \word
        sw a5, 4 * .Lindex(a0)
    .elseif .Linner && AES_TILED
        aes_store_tiled \word, \previous, (4*.Lindex)
    .else
        sw \word, 4 * .Lindex(a0)
    .endif
.endm

/* w[i] replaces w[i - Nk] in `word`, and so on through the `rest`. */
.macro next_words previous, previous_mixed, word, mixed, rest:vararg
    .if .Lindex < AES_SCHEDULE_BYTES / 4
        .set .Lis_sum, 0
        .if .Lindex < AES_KEY_WORDS
        .elseif .Lindex % AES_KEY_WORDS == 0
            aes_sub_rot_word \word, \previous
            xori \word, \word, .Lconstant
            .set .Lconstant, (.Lconstant << 1) ^ ((.Lconstant >> 7) * 0x11b)
        .elseif AES_KEY_WORDS == 8 && .Lindex % 8 == 4
            aes_sub_word \word, \previous
        .else
            xor \word, \word, \previous
            .set .Lis_sum, 1
        .endif
        store_word \word, \mixed, \previous, \previous_mixed
        .set .Lindex, .Lindex + 1
        .ifnb \rest
            next_words \word, \mixed, \rest
        .endif
    .endif
.endm

.macro load_key offset, word, mixed, rest:vararg
    lw \word, \offset(a1)
    .ifnb \rest
        load_key (\offset+4), \rest
    .endif
.endm

/* a0 = schedule, a1 = key */
.macro expand_schedule
    each_saved count
    .set .Lframe, (.Lslot + 15) & -16
    .if .Lframe
        addi sp, sp, -.Lframe
    .endif
    each_saved SAVE
    load_key 0, WORDS
    aes_schedule_setup
    .set .Lindex, 0
    .set .Lconstant, 1
    .rept AES_ROUNDS + 1
        next_words LAST_WORD, WORDS
    .endr
    each_saved RESTORE
    .if .Lframe
        addi sp, sp, .Lframe
    .endif
.endm
