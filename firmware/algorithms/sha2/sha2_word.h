/* The standard's word, of 32 or 64 bits, and its big-endian bytes. */
#ifndef SHA2_WORD_H
#define SHA2_WORD_H

#include "sha2_bits.h"
#include "sha2_constants.h"

ALWAYS_INLINE void store32_be(uint8_t *p, uint32_t x) {
    p[0] = (uint8_t)(x >> 24);
    p[1] = (uint8_t)(x >> 16);
    p[2] = (uint8_t)(x >> 8);
    p[3] = (uint8_t)x;
}

#if SHA2_WORD_BITS == 32

typedef uint32_t word;

ALWAYS_INLINE word load_word(const uint8_t *p) { return gather32_be(p); }
ALWAYS_INLINE void store_word(uint8_t *p, word x) { store32_be(p, x); }

#else

typedef uint64_t word;

#if __riscv_xlen == 64
ALWAYS_INLINE word load_word(const uint8_t *p) { return gather64_be(p); }
#else
ALWAYS_INLINE word load_word(const uint8_t *p) { return join(gather32_be(p), gather32_be(p + 4)); }
#endif

ALWAYS_INLINE void store_word(uint8_t *p, word x) {
    store32_be(p, high(x));
    store32_be(p + 4, low(x));
}

#endif

/* The chaining value is eight of these, also where state.h declares it as 32-bit words. It
 * is aligned for a register. */
typedef word __attribute__((
    may_alias, aligned(WORD_BYTES < sizeof(long) ? WORD_BYTES : sizeof(long)))) state_word;

#endif
