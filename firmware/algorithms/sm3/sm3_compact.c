/* The compression function (section 5.3) with rolled loops. A variant supplies P0 and P1. */
#include "sm3_permutations.h"
#include "state.h"
#include "word_ops.h"

enum { ROUNDS = 64, EARLY_ROUNDS = 16 };

/* Section 5.3.3, given the values of FF and GG. */
#define ROUND(ff, gg)                                                                              \
    do {                                                                                           \
        const uint32_t a12 = rotate_left(a, 12), ss1 = rotate_left(a12 + e + t, 7);                \
        const uint32_t tt1 = (ff) + d + (ss1 ^ a12) + (w[0] ^ w[4]), tt2 = (gg) + h + ss1 + w[0];  \
        d = c, c = rotate_left(b, 9), b = a, a = tt1;                                              \
        h = g, g = rotate_left(f, 19), f = e, e = p0(tt2);                                         \
        t = rotate_left(t, 1), w++;                                                                \
    } while (0)

void compress(uint32_t *state, const uint8_t *block) {
    uint32_t words[ROUNDS + 4], *w = words;
    do {
        *w = (uintptr_t)block % 4 == 0 ? swap_bytes(*(const buffer_word *)block) : load32_be(block);
        block += 4;
    } while (++w != words + 16);
    do {
        *w = p1(w[-16] ^ w[-9] ^ rotate_left(w[-3], 15)) ^ rotate_left(w[-13], 7) ^ w[-6];
    } while (++w != words + ROUNDS + 4);

    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    /* T[j] rotated left by j. */
    uint32_t t = 0x79cc4519;
    w = words;
    do ROUND(a ^ b ^ c, e ^ f ^ g);
    while (w != words + EARLY_ROUNDS);
    t = rol32(0x7a879d8a, EARLY_ROUNDS);
    do ROUND((a & (b ^ c)) ^ (b & c), (e & (f ^ g)) ^ g);
    while (w != words + ROUNDS);

    /* Reloads the state. GCC would keep the first copy through the loops, and spill for it. */
    __asm__("" ::: "memory");
    state[0] ^= a, state[1] ^= b, state[2] ^= c, state[3] ^= d;
    state[4] ^= e, state[5] ^= f, state[6] ^= g, state[7] ^= h;
}
