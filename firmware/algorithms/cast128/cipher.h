/* CAST-128 with a 128-bit key, and so 16 rounds (RFC 2144). */
#include "cipher_kit.h"
#include "look_up.h"

#include "cast128_sboxes.h"
#include "key_pass.h"

enum { ROUNDS = 16 };

/* The masking keys, then the rotation keys, of which only five bits count. */
ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    (void)direction;
    const table_base boxes = base_of(cast128_key_sboxes);
    uint32_t state[8];
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 4; i++) state[i] = load_unaligned_be(key + 4 * i);
#pragma GCC unroll 1
    for (unsigned pass = 0; pass != 2; pass++) key_pass(boxes, state, schedule + ROUNDS * pass);
}

/* Section 2.2: the three types of round take these three operations in turn. */
ALWAYS_INLINE uint32_t combine(unsigned operation, uint32_t a, uint32_t b) {
    return operation % 3 == 0 ? a + b : operation % 3 == 1 ? a ^ b : a - b;
}

/* The type counts from 0. */
ALWAYS_INLINE uint32_t f(table_base boxes, unsigned type, uint32_t data, const uint32_t *key) {
    const uint32_t i = rotate_left(combine(type, key[0], data), key[ROUNDS]);
    uint32_t sum = word_entry(boxes, 0, i, 3);
    sum = combine(type + 1, sum, word_entry(boxes, 1, i, 2));
    sum = combine(type + 2, sum, word_entry(boxes, 2, i, 1));
    return combine(type, sum, word_entry(boxes, 3, i, 0));
}

/* The first and the last round are both of type 0, so the loop ends after its first third. */
ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    const table_base boxes = base_of(cast128_round_sboxes);
    const int step = direction == FORWARD ? 1 : -1;
    const uint32_t *key = direction == FORWARD ? schedule : schedule + ROUNDS - 1;
    uint32_t left = swap_bytes(in[0]), right = swap_bytes(in[1]);
    UNROLL_IF_FAST
    for (unsigned round = 0; round < ROUNDS; round += 3, key += 3 * step) {
        left ^= f(boxes, 0, right, key);
        if (round == ROUNDS - 1) break;
        right ^= f(boxes, 3 + step, left, key + step);
        left ^= f(boxes, 3 + 2 * step, right, key + 2 * step);
        swap_words(&left, &right);
    }
    out[0] = swap_bytes(left), out[1] = swap_bytes(right);
}
