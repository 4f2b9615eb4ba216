/* HIGHT (ISO/IEC 18033-3). Byte i of a buffer is the standard's byte number i.
 *
 * A round treats X0 to X3 as it does X4 to X7, so word i has Xi and X(i+4) in two 16-bit lanes, and
 * only the low byte of a lane counts. No operand exceeds 10 bits and a lane meets at most 10 sums,
 * so it moves by less than 2^14 and never carries into the next. */
#include "cipher_kit.h"

enum { ROUNDS = 32, LANE_BYTES = 0x00ff00ff };

#include "hight_f.h"

/* The schedule has two words for each round, (SK0, SK2) and (SK1, SK3), and then these. */
enum { FIRST_WHITENING = 2 * ROUNDS, LAST_WHITENING = FIRST_WHITENING + 2 };

extern const uint32_t hight_deltas[2 * ROUNDS];

ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    (void)direction;
    /* Each half of the key serves two rounds in every four, and moves on a byte each time. */
    UNROLL_IF_FAST
    for (unsigned half = 0; half != 2; half++, key += 8) {
        /* pairs[i] has the bytes i and i + 2 of this half, modulo 8. */
        const uint32_t low = load_unaligned(key), high = load_unaligned(key + 4);
        const uint32_t words[4] = {low, join_halves(low >> 16, high), high,
                                   join_halves(high >> 16, low)};
        uint32_t pairs[8];
        UNROLL_IF_FAST
        for (unsigned i = 0; i != 4; i++) {
            pairs[2 * i] = words[i] & LANE_BYTES, pairs[2 * i + 1] = words[i] >> 8 & LANE_BYTES;
        }
        /* WK0 to WK3 are the last four bytes of the key, and WK4 to WK7 the first. */
        uint32_t *const whitening = schedule + LAST_WHITENING - 2 * half;
        whitening[0] = pairs[4 * half], whitening[1] = pairs[4 * half + 1];

        UNROLL_IF_FAST
        for (unsigned i = 0; i != 8; i++) {
            uint32_t *const to = schedule + 8 * i + 4 * half;
            const uint32_t *const deltas = hight_deltas + 8 * i + 4 * half;
            to[0] = pairs[(0 - i) % 8] + deltas[0], to[1] = pairs[(1 - i) % 8] + deltas[1];
            to[2] = pairs[(4 - i) % 8] + deltas[2], to[3] = pairs[(5 - i) % 8] + deltas[3];
        }
    }
}

/* Adds to encrypt, and subtracts to decrypt. */
ALWAYS_INLINE uint32_t add(uint32_t a, uint32_t b, enum direction direction) {
    return direction == FORWARD ? a + b : a - b;
}

ALWAYS_INLINE void whiten(uint32_t x[4], const uint32_t key[2], enum direction direction) {
    x[0] = add(x[0], key[0], direction), x[2] ^= key[1];
}

/* Every byte moves up one place, or down to decrypt. */
ALWAYS_INLINE void move_bytes(uint32_t x[4], enum direction direction) {
    const uint32_t x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    if (direction == FORWARD) {
        x[0] = rotate_left(x3, 16), x[1] = x0, x[2] = x1, x[3] = x2;
    } else {
        x[0] = x1, x[1] = x2, x[2] = x3, x[3] = rotate_left(x0, 16);
    }
}

ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    const f_context context = prepare_f();
    const uint32_t x0145 = join_low_halves(in[0], in[1]);
    const uint32_t x2367 = join_halves(in[0] >> 16, in[1] >> 16);
    /* Subtractions borrow from a bit that is set for them. */
    const uint32_t spare = direction == FORWARD ? 0 : 0x80008000;
    uint32_t x[4] = {(x0145 & LANE_BYTES) | spare, (x0145 >> 8 & LANE_BYTES) | spare,
                     (x2367 & LANE_BYTES) | spare, (x2367 >> 8 & LANE_BYTES) | spare};

    whiten(x, schedule + (direction == FORWARD ? FIRST_WHITENING : LAST_WHITENING), direction);
    UNROLL_IF_FAST
    for (unsigned round = 0; round != ROUNDS; round++) {
        const uint32_t *const key =
            schedule + 2 * (direction == FORWARD ? round : ROUNDS - 1 - round);
        x[1] = add(x[1], f(context, 1, x[0]) ^ key[0], direction);
        x[3] ^= f(context, 0, x[2]) + key[1];
        move_bytes(x, direction);
    }
    /* The last round moves nothing. */
    move_bytes(x, direction == FORWARD ? INVERSE : FORWARD);
    whiten(x, schedule + (direction == FORWARD ? LAST_WHITENING : FIRST_WHITENING), direction);

    const uint32_t y0145 = (x[0] & LANE_BYTES) | (x[1] & LANE_BYTES) << 8;
    const uint32_t y2367 = (x[2] & LANE_BYTES) | (x[3] & LANE_BYTES) << 8;
    out[0] = join_low_halves(y0145, y2367), out[1] = join_halves(y0145 >> 16, y2367 >> 16);
}
