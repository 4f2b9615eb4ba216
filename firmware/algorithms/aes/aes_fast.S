/* The functions of aes.h, fully unrolled. */
#include "aes_rounds.inc"

#include "aes_key.inc"
#include "aes_schedule.inc"

.macro last_round y0, y1, y2, y3, x0, x1, x2, x3
    .if AES_MIRRORED
        aes_last_round \y0, \y3, \y2, \y1, \x0, \x3, \x2, \x1
    .else
        aes_last_round \y0, \y1, \y2, \y3, \x0, \x1, \x2, \x3
    .endif
.endm

/* Zknd without Zkne expands its key through a table, unless sliced/mixed_keys.c does it. */
#if !AES_SLICED_EXPANSION || defined(__riscv_zkne)
/* a0 = schedule, a1 = key */
function AES_EXPANSION
#ifdef ALIGNED_ACCESS_ONLY
    align_key 4
#endif
    expand_schedule
    ret
end_expansion AES_EXPANSION
#endif

/* a0 = schedule, a1 = out, a2 = in */
function AES_CIPHER
    aes_setup
    load_block EVEN, 0, a2
    load_block ODD, (16*AES_KEY_OF_ROUND(0)), a0
    add_block EVEN, ODD
    aes_rounds 1, (AES_ROUNDS-1), a0
    load_block EVEN, (16*AES_KEY_OF_ROUND(AES_ROUNDS)), a0
    last_round EVEN, ODD
    store_block EVEN, 0, a1
    ret
end_function AES_CIPHER
