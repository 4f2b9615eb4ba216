/* Words, and their bytes in memory. The cores are little-endian. */
#ifndef BYTES_H
#define BYTES_H

#include <stddef.h>
#include <stdint.h>

/* At -Os, GCC calls a small function that it would be quicker to inline. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A word of a caller's byte buffer, for use once the buffer is known to be aligned. */
typedef uint32_t __attribute__((may_alias)) buffer_word;

ALWAYS_INLINE uint32_t ror32(uint32_t x, unsigned n) { return x >> n | x << (-n & 31); }
ALWAYS_INLINE uint32_t rol32(uint32_t x, unsigned n) { return x << n | x >> (-n & 31); }

ALWAYS_INLINE uint32_t load32_le(const uint8_t *p) {
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

/* A sum, because GCC turns the usual ORs into a little-endian load and a call to __bswapsi2. */
ALWAYS_INLINE uint32_t load32_be(const uint8_t *p) {
    return ((uint32_t)p[0] << 24) + ((uint32_t)p[1] << 16) + ((uint32_t)p[2] << 8) + p[3];
}

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);

#endif
