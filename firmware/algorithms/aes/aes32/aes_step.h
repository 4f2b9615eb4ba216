/* The steps of an AES round: Zkne, or Zknd in the inverse, takes one instruction for each byte. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "aes_word.h"

/* A round takes 24 cycles, and the loop around it 4. */
enum { AES_ROUNDS_PER_PASS = 2 };

/* sum ^ the instruction's result for row 0 of a, row 1 of b, and so on. */
#define EACH_ROW(step, sum, a, b, c, d) step(step(step(step(sum, a, 0), b, 1), c, 2), d, 3)

#ifdef __riscv_zkne
#include "zkne.h"

ALWAYS_INLINE uint32_t aes_sub_word(uint32_t sum, uint32_t w) {
    return EACH_ROW(aes32esi, sum, w, w, w, w);
}

/* The two halves of a rotation need not be joined. */
ALWAYS_INLINE uint32_t aes_sub_rot_word(uint32_t sum, uint32_t word) {
    if (AES_ZBKB) return aes_sub_word(sum, aes_rotate_right(word, 8));
    const uint32_t low = word >> 8, high = word << 24;
    return EACH_ROW(aes32esi, sum, low, low, low, high);
}
#else
/* Zknd has no forward S-box, so without Zkne the key expansion reads a table. */
#include "aes_lookup.h"
#endif

#if AES_INVERSE
#include "zknd.h"
#define aes_sub aes32dsi
#define aes_sub_mix aes32dsmi
#else
#define aes_sub aes32esi
#define aes_sub_mix aes32esmi
#endif

ALWAYS_INLINE uint32_t aes_sub_column(uint32_t sum, uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t d) {
    return EACH_ROW(aes_sub, sum, a, b, c, d);
}

/* The forward S-box undoes the one in aes32dsmi. */
ALWAYS_INLINE uint32_t aes_unmix(uint32_t w) {
    w = aes_sub_word(0, w);
    return EACH_ROW(aes_sub_mix, 0, w, w, w, w);
}

#include "aes_by_row.h"

#endif
