/* The steps of an AES round with V1, which leaves ShiftRows to software. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes_word.h"
#include "xaesv1.h"

/* A round takes 36 cycles, and the loop around it 4. */
enum { AES_ROUNDS_PER_PASS = 1, AES_MIXED_KEYS = 0 };

#define aes_substitute v1_encs
#if AES_INVERSE
#define SUB v1_decs
#define MIX v1_decm
#else
#define SUB v1_encs
#define MIX v1_encm
#endif

ALWAYS_INLINE void aes_prepare_keys(uint32_t *w, const uint32_t *end) { (void)w, (void)end; }
ALWAYS_INLINE void aes_enter(uint32_t s[4]) { (void)s; }
ALWAYS_INLINE void aes_leave(uint32_t s[4]) { (void)s; }

/* After the first two swaps, rows 1 and 3 each have two bytes in place. The other two swaps move
 * the rest of them, and row 2. */
ALWAYS_INLINE void aes_sub_shift(uint32_t s[4]) {
    s[0] = SUB(s[0]), s[1] = SUB(s[1]), s[2] = SUB(s[2]), s[3] = SUB(s[3]);
    aes_swap(&s[0], &s[AES_SHIFTED(0, 1)], 0xff00ff00);
    aes_swap(&s[2], &s[AES_SHIFTED(2, 1)], 0xff00ff00);
    aes_swap(&s[0], &s[2], 0xffff0000);
    aes_swap(&s[1], &s[3], 0x00ffff00);
}

ALWAYS_INLINE void aes_mix(uint32_t s[4]) {
    s[0] = MIX(s[0]), s[1] = MIX(s[1]), s[2] = MIX(s[2]), s[3] = MIX(s[3]);
}

#include "aes_by_block.h"

#endif
