/* TDEA with three keys (NIST SP 800-67).
 *
 * Each half is kept rotated right by one bit. The inputs of the S-boxes 1, 3, 5 and 7 are then the
 * top six bits of its bytes, and after another rotation so are those of 6, 8, 2 and 4. A round key
 * is two words in those layouts. */
#include "cipher_kit.h"
#include "look_up.h"

enum { ROUNDS = 16, PASS_WORDS = 2 * ROUNDS, CHUNKS = 28 / TDEA_CHUNK_BITS };

extern const uint32_t tdea_sp_boxes[8][64], tdea_pc2[2 * CHUNKS][1 << TDEA_CHUNK_BITS];

/* IP, from two little-endian words to L and R. It only reorders the bits of each bit's number. */
INLINE_IF_FAST uint64_t initial_permutation(uint32_t left, uint32_t right) {
    trade_index_bit(&left, &right, 2), trade_index_bit(&left, &right, 4);
    trade_index_bit(&left, &right, 1), trade_index_bit(&left, &right, 3);
    trade_index_bit(&left, &right, 0);
    return (uint64_t)right << 32 | left;
}

ALWAYS_INLINE void final_permutation(buffer_word out[2], uint32_t left, uint32_t right) {
    trade_index_bit(&left, &right, 0), trade_index_bit(&left, &right, 3);
    trade_index_bit(&left, &right, 1), trade_index_bit(&left, &right, 4);
    trade_index_bit(&left, &right, 2);
    out[0] = left, out[1] = right;
}

/* The share of C (half 0) or D (half 1) in a round key. */
ALWAYS_INLINE uint32_t pc2(table_base tables, unsigned half, uint32_t bits) {
    uint32_t sum = 0;
#pragma GCC unroll 7
    for (unsigned chunk = 0; chunk != CHUNKS; chunk++) {
        const unsigned below = (CHUNKS - 1 - chunk) * TDEA_CHUNK_BITS;
        const uint32_t moved = below == 0 ? bits << 2 : bits >> (below - 2);
        sum |= *(const uint32_t *)entry_at(tables, (half * CHUNKS + chunk) * sizeof tdea_pc2[0],
                                           moved & (sizeof tdea_pc2[0] - 4));
    }
    return sum;
}

ALWAYS_INLINE uint32_t rotate28(uint32_t x, unsigned n) {
    return (x << n | x >> (28 - n)) & 0x0fffffff;
}

/* The round keys of one DES key, each `step` words after the last. */
static __attribute__((noinline)) void des_expand_key(uint32_t *round_key, const uint8_t *key,
                                                     ptrdiff_t step) {
    /* PC-1 takes the same columns of the key's bytes as IP: 2, 4, 6, 8 in L and 1, 3, 5, 7 in R.
     * C is 1, 2, 3 and half of 4. D is 7, 6, 5 and the other half. */
    const uint64_t columns = initial_permutation(load_unaligned(key), load_unaligned(key + 4));
    const uint32_t even = (uint32_t)columns, odd = (uint32_t)(columns >> 32);
    uint32_t c = odd >> 24 << 20 | even >> 24 << 12 | (odd >> 12 & 0xff0) | (even >> 20 & 0xf);
    uint32_t d =
        (odd & 0xff) << 20 | (even & 0xff00) << 4 | (odd >> 4 & 0xff0) | (even >> 16 & 0xf);

    const table_base tables = base_of(tdea_pc2);
    UNROLL_IF_FAST
    for (unsigned round = 0; round != ROUNDS; round++, round_key += step) {
        /* Rounds 1, 2, 9 and 16 shift by one bit, and the others by two. */
        const unsigned shift = 2 - (0x8103 >> round & 1);
        c = rotate28(c, shift), d = rotate28(d, shift);
        const uint32_t from_c = pc2(tables, 0, c), from_d = pc2(tables, 1, d);
        const uint32_t traded = (from_c ^ from_d) & 0xffff0000;
        round_key[0] = from_d ^ traded, round_key[1] = from_c ^ traded;
    }
}

/* Encrypt, decrypt, encrypt. A pass that decrypts has its round keys in reverse. */
ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    UNROLL_IF_FAST
    for (unsigned pass = 0; pass != 3; pass++, schedule += PASS_WORDS) {
        const uint8_t *const des_key = key + 8 * (direction == FORWARD ? pass : 2 - pass);
        const unsigned reversed = (pass & 1) ^ (direction == INVERSE);
        des_expand_key(schedule + reversed * (PASS_WORDS - 2), des_key, reversed ? -2 : 2);
    }
}

/* XORs in four S-boxes, given by their numbers, whose inputs are the top six bits of each byte. */
ALWAYS_INLINE uint32_t add_sp_boxes(table_base boxes, uint32_t sum, uint32_t inputs, int box3,
                                    int box2, int box1, int box0) {
    const uint32_t offsets = OPAQUE(inputs & 0xfcfcfcfc);
    sum ^= *(const uint32_t *)entry_of(boxes, 256 * (box3 - 1), offsets, 3, 0);
    sum ^= *(const uint32_t *)entry_of(boxes, 256 * (box2 - 1), offsets, 2, 0);
    sum ^= *(const uint32_t *)entry_of(boxes, 256 * (box1 - 1), offsets, 1, 0);
    sum ^= *(const uint32_t *)entry_of(boxes, 256 * (box0 - 1), offsets, 0, 0);
    return OPAQUE(sum);
}

/* Between two passes, IP undoes its inverse, so both are left out. */
ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    (void)direction;
    const table_base boxes = base_of(tdea_sp_boxes);
    const uint64_t halves = initial_permutation(in[0], in[1]);
    uint32_t left = rotate_left((uint32_t)halves, 31);
    uint32_t right = rotate_left((uint32_t)(halves >> 32), 31);
#pragma GCC unroll 1
    for (unsigned pass = 0; pass != 3; pass++) {
        UNROLL_IF_FAST
        for (unsigned round = 0; round != ROUNDS; round++, schedule += 2) {
            left = add_sp_boxes(boxes, left, right ^ schedule[0], 1, 3, 5, 7);
            left = add_sp_boxes(boxes, left, rotate_left(right, 20) ^ schedule[1], 6, 8, 2, 4);
            swap_words(&left, &right);
        }
        swap_words(&left, &right);
    }
    final_permutation(out, rotate_left(left, 1), rotate_left(right, 1));
}
