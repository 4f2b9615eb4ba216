/* The steps of SM4 as the standard gives them, from the S-box and rotations of big-endian words.
 * The addresses that they read depend on the key. */
#ifndef SM4_STEP_H
#define SM4_STEP_H

#include "byte_swap.h"
#include "sm4_sbox.h"

enum { SM4_ROUNDS_PER_PASS = 1 };

#define SM4_CONSTANT(w) (w)
#define sm4_order swap_bytes32

static const uint8_t sm4_sbox[256] = {SM4_SBOX()};

#ifdef SM4_XSBOXADDR
#include "xsboxaddr.h"
#define SUBSTITUTE(x, byte) ((uint32_t)*(const uint8_t *)sboxaddr(x, sm4_sbox, byte, 0))
#else
#define SUBSTITUTE(x, byte) ((uint32_t)sm4_sbox[(x) >> 8 * (byte) & 0xff])
#endif

#if HAS_ROTATIONS
#define ROL(x, n)                                                                                  \
    ({                                                                                             \
        uint32_t rd_;                                                                              \
        __asm__(ROTATE_WORD " %0, %1, 32 - " #n : "=r"(rd_) : "r"(x));                             \
        rd_;                                                                                       \
    })
#if __riscv_xlen == 64
#define ROTATE_WORD "roriw"
#else
#define ROTATE_WORD "rori"
#endif
#else
#define ROL rol32
#endif

/* The substitution tau. */
ALWAYS_INLINE uint32_t sm4_tau(uint32_t x) {
    return SUBSTITUTE(x, 0) | SUBSTITUTE(x, 1) << 8 | SUBSTITUTE(x, 2) << 16 |
           SUBSTITUTE(x, 3) << 24;
}

/* L(b) is the sum of b rotated by 0, 2, 10, 18 and 24. With c for the first and the last, that is
 * c, b rotated by 2, and c rotated by 18: one rotation less. */
ALWAYS_INLINE uint32_t sm4_step(uint32_t sum, uint32_t x) {
    const uint32_t b = sm4_tau(x), c = b ^ ROL(b, 24);
    return sum ^ c ^ ROL(b, 2) ^ ROL(c, 18);
}

ALWAYS_INLINE uint32_t sm4_key_step(uint32_t sum, uint32_t x) {
    const uint32_t b = sm4_tau(x);
    return sum ^ b ^ ROL(b, 13) ^ ROL(b, 23);
}

#endif
