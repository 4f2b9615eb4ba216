/* TinyCrypt has one schedule for both directions, and callers rely on that. Our inverse cipher
 * needs its inner round keys passed through InvMixColumns, and the struct has no spare bit to say
 * which form it holds. So the inverse form is marked in a bit that is redundant:
 *
 * FIPS 197 section 5.2 makes w[1] ^ w[4] ^ w[5] zero. InvMixColumns keeps the sum of a word's four
 * bytes, since 0e ^ 0b ^ 0d ^ 09 = 1. So in both forms those 12 bytes sum to zero, for every key.
 * The mark is bit 0 of w[1] flipped, which makes the sum 1 and tells nothing of the key. */
#ifndef SCHEDULE_MARK_H
#define SCHEDULE_MARK_H

#include <stdbool.h>

#include "bytes.h"

/* Of a schedule, or of a block that was decrypted under a marked one: round key 0 is added last. */
ALWAYS_INLINE void flip_mark(void *bytes) { ((uint8_t *)bytes)[4] ^= 1; }

ALWAYS_INLINE bool is_inverse(const buffer_word *w) {
    uint32_t sum = w[1] ^ w[4] ^ w[5];
    sum ^= sum >> 16;
    return (sum ^ sum >> 8) & 1;
}

#endif
