/* The steps of an AES round with V5, on the tiles that aes_step.inc describes. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes_word.h"
#include "xaesv5.h"

/* A round takes 20 cycles, and the loop around it 4. */
enum { AES_ROUNDS_PER_PASS = 2, AES_MIXED_KEYS = 0 };

#define aes_substitute v5_sub
#if AES_INVERSE
#define SUB_LO v5_dsrsub_lo
#define SUB_HI v5_dsrsub_hi
#define MIX v5_dmix
#else
#define SUB_LO v5_esrsub_lo
#define SUB_HI v5_esrsub_hi
#define MIX v5_emix
#endif

/* Exchanges the lower half of one word with the upper half of the next: columns to tiles, or back.
 */
ALWAYS_INLINE void aes_tile_pair(uint32_t pair[2]) {
    const uint32_t a = pair[0], b = pair[1];
#if AES_ZBKB
    pair[0] = pack(b >> 16, a >> 16), pair[1] = pack(b, a);
#else
    const uint32_t difference = (a ^ b >> 16) << 16;
    pair[0] = a ^ difference >> 16, pair[1] = b ^ difference;
#endif
}

ALWAYS_INLINE void aes_enter(uint32_t s[4]) { aes_tile_pair(s), aes_tile_pair(s + 2); }
#define aes_leave aes_enter

ALWAYS_INLINE void aes_prepare_keys(uint32_t *w, const uint32_t *end) {
    do {
        aes_enter(w);
    } while ((w += 4) != end);
}

ALWAYS_INLINE void aes_sub_shift(uint32_t s[4]) {
    const uint32_t a = s[0], b = s[1], c = s[2], d = s[3];
    s[0] = SUB_HI(a, c), s[1] = SUB_LO(b, d), s[2] = SUB_HI(c, a), s[3] = SUB_LO(d, b);
}

ALWAYS_INLINE void aes_mix(uint32_t s[4]) {
    const uint32_t a = s[0], b = s[1], c = s[2], d = s[3];
    s[0] = MIX(a, b), s[1] = MIX(b, a), s[2] = MIX(c, d), s[3] = MIX(d, c);
}

#include "aes_by_block.h"

#endif
