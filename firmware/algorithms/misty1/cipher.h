/* MISTY1 with eight rounds (RFC 2994). A 16-bit value has a word, whose high half means nothing. */
#include "cipher_kit.h"
#include "look_up.h"

#include "misty1_fi.h"

/* The schedule has eight words of each: the key, the derived key K', and K' as FI takes it. */
enum subkey { KEY = 0, DERIVED = 8, FOR_FI = 16 };

ALWAYS_INLINE uint32_t subkey(const uint32_t *schedule, enum subkey kind, unsigned i) {
    return schedule[kind + i % 8];
}

/* Section 2.2. */
ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    (void)direction;
    const table_base tables = base_of(&misty1_tables);
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 8; i += 2) split_be_halves(load_unaligned(key + 2 * i), schedule + i);
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 8; i++) {
        const uint32_t next = prepare_fi_key(subkey(schedule, KEY, i + 1));
        schedule[DERIVED + i] = misty1_fi(tables, schedule[i], next);
        schedule[FOR_FI + i] = prepare_fi_key(schedule[DERIVED + i]);
    }
}

/* to ^= FO(from) */
ALWAYS_INLINE void add_fo(table_base tables, const uint32_t *k, unsigned round, uint32_t to[2],
                          const uint32_t from[2]) {
    uint32_t t0 = from[0], t1 = from[1];
    t0 = t1 ^ misty1_fi(tables, t0 ^ subkey(k, KEY, round), subkey(k, FOR_FI, round + 5));
    t1 = t0 ^ misty1_fi(tables, t1 ^ subkey(k, KEY, round + 2), subkey(k, FOR_FI, round + 1));
    t0 = t1 ^ misty1_fi(tables, t0 ^ subkey(k, KEY, round + 7), subkey(k, FOR_FI, round + 3));
    to[0] ^= t1 ^ subkey(k, KEY, round + 4), to[1] ^= t0;
}

ALWAYS_INLINE void fl(uint32_t d[2], uint32_t and_key, uint32_t or_key, enum direction direction) {
    if (direction == FORWARD) d[1] ^= d[0] & and_key;
    d[0] ^= d[1] | or_key;
    if (direction == INVERSE) d[1] ^= d[0] & and_key;
}

/* Five layers of FL, with two rounds between each and the next. */
ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    const table_base tables = base_of(&misty1_tables);
    uint32_t left[2], right[2];
    split_be_halves(in[0], left), split_be_halves(in[1], right);
    /* Decryption has the halves the other way round from start to end. */
    uint32_t *const d0 = direction == FORWARD ? left : right;
    uint32_t *const d1 = direction == FORWARD ? right : left;
    UNROLL_IF_FAST
    for (unsigned step = 0; step <= 8; step++) {
        if (step % 2 == 0) {
            const unsigned i = direction == FORWARD ? step / 2 : 4 - step / 2;
            fl(d0, subkey(schedule, KEY, i), subkey(schedule, DERIVED, i + 6), direction);
            fl(d1, subkey(schedule, DERIVED, i + 2), subkey(schedule, KEY, i + 4), direction);
            if (step == 8) break;
        }
        add_fo(tables, schedule, direction == FORWARD ? step : 7 - step, right, left);
        swap_words(&left[0], &right[0]), swap_words(&left[1], &right[1]);
    }
    out[0] = join_be_halves(right), out[1] = join_be_halves(left);
}
