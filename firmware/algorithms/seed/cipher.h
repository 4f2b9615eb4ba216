/* SEED (RFC 4269). */
#include "cipher_kit.h"
#include "look_up.h"

#include "seed_g.h"

enum { ROUNDS = 16 };

/* Rotates high:low left by 1 to 31 bits. */
ALWAYS_INLINE void rotate_pair(uint32_t *high, uint32_t *low, unsigned n) {
    const uint32_t old_high = *high;
    *high = old_high << n | *low >> (32 - n);
    *low = *low << n | old_high >> (32 - n);
}

/* Section 2.3. Decryption takes the round keys in reverse. */
ALWAYS_INLINE void expand_key(uint32_t *schedule, const uint8_t *key, enum direction direction) {
    const table_base tables = base_of(seed_tables);
    uint32_t k0 = load_unaligned_be(key), k1 = load_unaligned_be(key + 4);
    uint32_t k2 = load_unaligned_be(key + 8), k3 = load_unaligned_be(key + 12);
    /* KC1 is 2^32 over the golden ratio, and each is the last rotated by a bit. */
    uint32_t constant = 0x9e3779b9;
    UNROLL_IF_FAST
    for (unsigned round = 0; round != ROUNDS; round++, constant = rotate_left(constant, 1)) {
        uint32_t *const to = schedule + 2 * (direction == FORWARD ? round : ROUNDS - 1 - round);
        const uint32_t kc = OPAQUE(constant);
        to[0] = g(tables, k0 + k2 - kc), to[1] = g(tables, k1 - k3 + kc);
        if (round % 2 == 0) {
            /* Right by 8 bits is left by 32 and 24. */
            swap_words(&k0, &k1);
            rotate_pair(&k0, &k1, 24);
        } else {
            rotate_pair(&k2, &k3, 8);
        }
    }
}

ALWAYS_INLINE void crypt_block(const uint32_t *schedule, buffer_word *out, const buffer_word *in,
                               enum direction direction) {
    (void)direction;
    const table_base tables = base_of(seed_tables);
    uint32_t l0 = swap_bytes(in[0]), l1 = swap_bytes(in[1]);
    uint32_t r0 = swap_bytes(in[2]), r1 = swap_bytes(in[3]);
    UNROLL_IF_FAST
    for (unsigned round = 0; round != ROUNDS; round++, schedule += 2) {
        /* F, section 2.1. */
        const uint32_t keyed = r0 ^ schedule[0];
        const uint32_t first = g(tables, keyed ^ r1 ^ schedule[1]);
        const uint32_t second = g(tables, first + keyed);
        const uint32_t third = g(tables, second + first);
        l0 ^= third + second, l1 ^= third;
        swap_words(&l0, &r0), swap_words(&l1, &r1);
    }
    out[0] = swap_bytes(r0), out[1] = swap_bytes(r1);
    out[2] = swap_bytes(l0), out[3] = swap_bytes(l1);
}
