/* SHA-256 (FIPS 180-4) with rolled loops. A variant supplies the four sigma functions. */
#include "bytes.h"
#include "hash.h"
#include "sha256_constants.h"
#include "sha256_functions.h"

enum { BLOCK_BYTES = 64, BLOCK_WORDS = 16, ROUNDS = 64 };

/* Leaves the new a in h and the new e in d. The caller renames the rest. */
#define ROUND(a, b, c, d, e, f, g, h)                                                              \
    do {                                                                                           \
        h += sha256sum1(e) + (g ^ (e & (f ^ g))) + *k++ + *w++;                                    \
        d += h;                                                                                    \
        h += sha256sum0(a) + (b ^ ((a ^ b) & (b ^ c)));                                            \
    } while (0)

/* Section 6.2.2, two rounds in each pass. The block is in the first 16 words of `schedule`. */
static void sha256_compress(uint32_t state[8], uint32_t schedule[ROUNDS]) {
    uint32_t *w = schedule;
    do {
        w[16] = sha256sig1(w[14]) + w[9] + sha256sig0(w[1]) + w[0];
    } while (++w != schedule + ROUNDS - BLOCK_WORDS);

    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    const uint32_t *k = sha256_round_constants;
    w = schedule;
    do {
        ROUND(a, b, c, d, e, f, g, h);
        ROUND(h, a, b, c, d, e, f, g);
        const uint32_t new_a = g, new_b = h;
        h = f, g = e, f = d, e = c, d = b, c = a, b = new_b, a = new_a;
    } while (w != schedule + ROUNDS);

    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    (void)digest_size;
    uint32_t state[8], schedule[ROUNDS];
    for (unsigned i = 0; i < 8; i++) state[i] = sha256_initial_state[i];

    /* The whole words of the message. Afterwards `w` is the first free word of the last block. */
    uint32_t *w;
    for (size_t left = message_size;; left -= BLOCK_BYTES) {
        uint32_t *const end = schedule + (left < BLOCK_BYTES ? left / 4 : BLOCK_WORDS);
        w = schedule;
        if (w != end) {
            do {
                *w = load32_be(message);
                message += 4;
            } while (++w != end);
        }
        if (left < BLOCK_BYTES) break;
        sha256_compress(state, schedule);
    }

    /* Section 5.1.1: the last bytes and a one bit, zeros, and the length in bits. */
    uint32_t last = 0x80000000;
    for (size_t i = message_size % 4; i != 0; i--)
        last = last >> 8 | (uint32_t)message[i - 1] << 24;
    *w++ = last;
    while (w != schedule + BLOCK_WORDS - 2) {
        if (w == schedule + BLOCK_WORDS) {
            sha256_compress(state, schedule);
            w = schedule;
        }
        *w++ = 0;
    }
    w[0] = (uint32_t)(message_size >> 29);
    w[1] = (uint32_t)(message_size << 3);
    sha256_compress(state, schedule);

    for (unsigned i = 0; i < 8; i++, digest += 4) {
        const uint32_t word = state[i];
        digest[0] = (uint8_t)(word >> 24);
        digest[1] = (uint8_t)(word >> 16);
        digest[2] = (uint8_t)(word >> 8);
        digest[3] = (uint8_t)word;
    }
}
