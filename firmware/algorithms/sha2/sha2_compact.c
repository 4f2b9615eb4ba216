/* SHA-256 and SHA-512 (FIPS 180-4) with rolled loops. A variant supplies the sigma functions. */
#include "hash.h"
#include "sha2_sigma.h"
#include "sha2_word.h"
#include "state.h"

static const word initial_state[8] = {INITIAL_STATE(AS_WORD)};
static const word round_constants[ROUNDS] = {ROUND_CONSTANTS(AS_WORD)};

/* Leaves the new a in h and the new e in d. The caller renames the rest. */
#define ROUND(a, b, c, d, e, f, g, h)                                                              \
    do {                                                                                           \
        h += sum1(e) + (g ^ (e & (f ^ g))) + *k++ + *w++;                                          \
        d += h;                                                                                    \
        h += sum0(a) + (b ^ ((a ^ b) & (b ^ c)));                                                  \
    } while (0)

/* Sections 6.2.2 and 6.4.2, two rounds in each pass. The block is the start of `schedule`. */
static void sha2_compress(state_word state[8], word schedule[ROUNDS]) {
    word *w = schedule;
    do {
        w[16] = sig1(w[14]) + w[9] + sig0(w[1]) + w[0];
    } while (++w != schedule + ROUNDS - BLOCK_WORDS);

    word a = state[0], b = state[1], c = state[2], d = state[3];
    word e = state[4], f = state[5], g = state[6], h = state[7];
    const word *k = round_constants;
    w = schedule;
    do {
        ROUND(a, b, c, d, e, f, g, h);
        ROUND(h, a, b, c, d, e, f, g);
        const word new_a = g, new_b = h;
        h = f, g = e, f = d, e = c, d = b, c = a, b = new_b, a = new_a;
    } while (w != schedule + ROUNDS);

    /* Reloads the state. GCC would keep the first copy through the loop, and spill for it. */
    __asm__("" ::: "memory");
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

void compress(uint32_t *state, const uint8_t *block) {
    word schedule[ROUNDS];
    for (unsigned i = 0; i < BLOCK_WORDS; i++) schedule[i] = load_word(block + i * WORD_BYTES);
    sha2_compress((state_word *)state, schedule);
}

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    (void)digest_size;
    word state[8], schedule[ROUNDS];
    for (unsigned i = 0; i < 8; i++) state[i] = initial_state[i];

    /* The whole words of the message. Afterwards `w` is the first free word of the last block. */
    word *w;
    for (size_t left = message_size;; left -= BLOCK_BYTES) {
        word *const end = schedule + (left < BLOCK_BYTES ? left / WORD_BYTES : BLOCK_WORDS);
        w = schedule;
        if (w != end) {
            do {
                *w = load_word(message);
                message += WORD_BYTES;
            } while (++w != end);
        }
        if (left < BLOCK_BYTES) break;
        sha2_compress(state, schedule);
    }

    /* Section 5.1: the last bytes and a one bit, zeros, and the length in bits in two words. */
    word last = (word)1 << (SHA2_WORD_BITS - 1);
    for (size_t i = message_size % WORD_BYTES; i != 0; i--)
        last = last >> 8 | (word)message[i - 1] << (SHA2_WORD_BITS - 8);
    *w++ = last;
    while (w != schedule + BLOCK_WORDS - 2) {
        if (w == schedule + BLOCK_WORDS) {
            sha2_compress(state, schedule);
            w = schedule;
        }
        *w++ = 0;
    }
    w[0] = (word)message_size >> (SHA2_WORD_BITS - 3);
    w[1] = (word)message_size << 3;
    sha2_compress(state, schedule);

    for (unsigned i = 0; i < 8; i++, digest += WORD_BYTES) store_word(digest, state[i]);
}
