/* The steps of SM4: Zksed takes one instruction for each byte of a little-endian word. */
#ifndef SM4_STEP_H
#define SM4_STEP_H

#include "bytes.h"
#include "sm4.h"
#include "zksed.h"

/* A round takes 9 cycles, and a loop around each would add 8. */
enum { SM4_ROUNDS_PER_PASS = 4 };

#define SM4_CONSTANT SM4_SWAPPED

ALWAYS_INLINE uint32_t sm4_order(uint32_t word) { return word; }

ALWAYS_INLINE uint32_t sm4_step(uint32_t sum, uint32_t x) {
    return sm4ed(sm4ed(sm4ed(sm4ed(sum, x, 0), x, 1), x, 2), x, 3);
}

ALWAYS_INLINE uint32_t sm4_key_step(uint32_t sum, uint32_t x) {
    return sm4ks(sm4ks(sm4ks(sm4ks(sum, x, 0), x, 1), x, 2), x, 3);
}

#endif
