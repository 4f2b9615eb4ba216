/* The steps of an AES round with V2, whose two instructions each do half of ShiftRows. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes_word.h"
#include "xaesv2.h"

/* A round takes 20 cycles, and the loop around it 4. Between the two instructions the block is not
 * in columns, so no key can be added there. */
enum { AES_ROUNDS_PER_PASS = 2, AES_MIXED_KEYS = 1 };

#if AES_INVERSE
#define SUB v2_sub_dec
#define MIX v2_mix_dec
#else
#define SUB v2_sub_enc
#define MIX v2_mix_enc
#endif

ALWAYS_INLINE uint32_t aes_substitute(uint32_t w) { return v2_sub_enc(w, w); }

ALWAYS_INLINE void aes_prepare_keys(uint32_t *w, const uint32_t *end) {
    if (!AES_INVERSE) return;
    do {
        w[0] = MIX(w[0], w[0]), w[1] = MIX(w[1], w[1]);
        w[2] = MIX(w[2], w[2]), w[3] = MIX(w[3], w[3]);
    } while ((w += 4) != end);
}

ALWAYS_INLINE void aes_enter(uint32_t s[4]) { (void)s; }

/* Leaves rows 2 and 3 two columns out of place. */
ALWAYS_INLINE void aes_sub_shift(uint32_t s[4]) {
    const uint32_t old[4] = {s[0], s[1], s[2], s[3]};
    s[0] = SUB(old[0], old[AES_SHIFTED(0, 1)]), s[1] = SUB(old[1], old[AES_SHIFTED(1, 1)]);
    s[2] = SUB(old[2], old[AES_SHIFTED(2, 1)]), s[3] = SUB(old[3], old[AES_SHIFTED(3, 1)]);
}

ALWAYS_INLINE void aes_mix(uint32_t s[4]) {
    const uint32_t a = s[0], b = s[1], c = s[2], d = s[3];
    s[0] = MIX(a, c), s[1] = MIX(b, d), s[2] = MIX(c, a), s[3] = MIX(d, b);
}

ALWAYS_INLINE void aes_leave(uint32_t s[4]) {
    aes_swap(&s[0], &s[2], 0xffff0000);
    aes_swap(&s[1], &s[3], 0xffff0000);
}

#include "aes_by_block.h"

#endif
