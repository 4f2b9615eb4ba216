/* Moves a caller's bytes, at any alignment, into and out of the unit's sponge. */
#ifndef XKECCAK_TRANSFER_H
#define XKECCAK_TRANSFER_H

#include "keccak.h"
#include "unaligned.h"

/* Two loads come before their uses, so that a core with a write-back stage waits for neither. */
ALWAYS_INLINE const uint8_t *absorb_some(const uint8_t *in, size_t words) {
    _Pragma("GCC unroll 8") for (size_t i = 0; i + 1 < words; i += 2) {
        const uint32_t low = load_any_word(in + 4 * i), high = load_any_word(in + 4 * i + 4);
        keccak_absorb(low);
        keccak_absorb(high);
    }
    if (words == 1) keccak_absorb(load_any_word(in));
    return in + 4 * words;
}

ALWAYS_INLINE uint8_t *squeeze_some(uint8_t *out, size_t words) {
    _Pragma("GCC unroll 16") for (size_t i = 0; i < words; i++) {
        store_any_word(out + 4 * i, keccak_squeeze());
    }
    return out + 4 * words;
}

/* Advances `at` over the whole words of `size` bytes. */
#define MOVE_WORDS(some, at, size)                                                                 \
    do {                                                                                           \
        enum { STRIDE = XKECCAK_UNROLLED ? 16 : 1 };                                               \
        const uint8_t *const end_of_strides = at + (size & -4 * STRIDE);                           \
        if (at != end_of_strides) {                                                                \
            do at = some(at, STRIDE);                                                              \
            while (at != end_of_strides);                                                          \
        }                                                                                          \
        if (XKECCAK_UNROLLED && size & 32) at = some(at, 8);                                       \
        if (XKECCAK_UNROLLED && size & 28) {                                                       \
            if (size & 16) at = some(at, 4);                                                       \
            if (size & 8) at = some(at, 2);                                                        \
            if (size & 4) at = some(at, 1);                                                        \
        }                                                                                          \
    } while (0)

/* Absorbs the whole words. Returns the 0 to 3 bytes that are left, with `after` above them. */
ALWAYS_INLINE uint32_t absorb_bytes(const uint8_t *in, size_t size, uint32_t after) {
    MOVE_WORDS(absorb_some, in, size);
    for (const uint8_t *byte = in + size % 4; byte != in;) after = after << 8 | *--byte;
    return after;
}

/* What a last word has beyond `size` is lost. */
ALWAYS_INLINE void squeeze_bytes(uint8_t *out, size_t size) {
    MOVE_WORDS(squeeze_some, out, size);
    if (size % 4 == 0) return;
    uint8_t *const end = out + size % 4;
    for (uint32_t word = keccak_squeeze(); out != end; word >>= 8) *out++ = (uint8_t)word;
}

#endif
