/* The steps of an AES round: Zkne takes one instruction for each byte. */
#ifndef AES_STEP_H
#define AES_STEP_H

#include "bytes.h"
#include "zkne.h"

/* A round takes 24 cycles, and the loop around it 4. */
enum { AES_ROUNDS_PER_PASS = 2 };

#define aes_sub_mix aes32esmi

/* sum ^ SubBytes of row 0 of a, row 1 of b, and so on. */
ALWAYS_INLINE uint32_t aes_sub_column(uint32_t sum, uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t d) {
    return aes32esi(aes32esi(aes32esi(aes32esi(sum, a, 0), b, 1), c, 2), d, 3);
}

/* sum ^ SubWord(RotWord(word)). The two halves of a rotation need not be joined. */
ALWAYS_INLINE uint32_t aes_sub_rot_word(uint32_t sum, uint32_t word) {
    const uint32_t low = word >> 8, high = word << 24;
    return aes_sub_column(sum, low, low, low, high);
}

#endif
