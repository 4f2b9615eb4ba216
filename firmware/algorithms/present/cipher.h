/* PRESENT with an 80-bit key (ISO/IEC 29192-2). Key and block are big-endian numbers. A variant's
 * round is sBoxLayer and pLayer. */
#include "present_round.h"

enum { ROUNDS = 31 };

/* The 32 round keys, each as its low and its high word. Decryption takes them in reverse. */
ALWAYS_INLINE void store_round_key(uint32_t *schedule, unsigned round, state key,
                                   enum direction direction) {
    if (direction == INVERSE && DECRYPTS_PERMUTED) key = inverse_p_layer(key);
    schedule += 2 * (direction == FORWARD ? round : ROUNDS - round);
    schedule[0] = key.low, schedule[1] = key.high;
}

ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    /* The top 64 bits of the register are the round key. Its other 16 wait at bit 13 of `rest`,
     * where the next rotation, right by 19, puts them in the high word. */
    state k = {load_unaligned_be(key + 4), load_unaligned_be(key)};
    uint32_t rest = join_bytes(key[9], key[8]) << 13;
    store_round_key(schedule, 0, k, direction);
    UNROLL_IF_FAST
    for (unsigned round = 1; round <= ROUNDS; round++) {
        const uint32_t high = k.high >> 19 | rest | k.low << 29;
        /* The round's number goes into bits 19 to 15. */
        rest = (k.low << 10 & 0xffff << 13) ^ (round & 1) << 28;
        k.low = (k.low >> 19 | k.high << 13) ^ round >> 1;
        k.high = substitute_top_nibble(high);
        store_round_key(schedule, round, k, direction);
    }
}

ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    state x = {swap_bytes(in[1]), swap_bytes(in[0])};
    if (direction == INVERSE && DECRYPTS_PERMUTED) x = inverse_p_layer(x);
    UNROLL_IF_FAST
    for (unsigned round = 0; round != ROUNDS; round++, schedule += 2) {
        x.low ^= schedule[0], x.high ^= schedule[1];
        x = direction == FORWARD ? forward_round(x) : inverse_round(x);
    }
    x.low ^= schedule[0], x.high ^= schedule[1];
    if (direction == INVERSE && DECRYPTS_PERMUTED) x = p_layer(x);
    out[0] = swap_bytes(x.high), out[1] = swap_bytes(x.low);
}
