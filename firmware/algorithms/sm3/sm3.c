/* SM3 (GB/T 32905-2016) around a style's `compress`. The state is eight words in the core's order.
 */
#include "cipher_style.h"
#include "hash.h"
#include "state.h"
#include "word_ops.h"

enum { BLOCK_BYTES = 64, BLOCK_WORDS = 16 };

void state_import(uint32_t *state, const uint8_t *bytes) {
    for (unsigned i = 0; i != 8; i++) state[i] = load32_be(bytes + 4 * i);
}

void state_export(uint8_t *bytes, const uint32_t *state) {
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 8; i++) store_unaligned(bytes + 4 * i, swap_bytes(state[i]));
}

ALWAYS_INLINE void clear(uint32_t block[BLOCK_WORDS]) {
    UNROLL_IF_FAST
    for (unsigned i = 0; i != BLOCK_WORDS; i++) block[i] = 0;
}

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    (void)digest_size;
    static const uint32_t initial[8] = {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600,
                                        0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e};
    uint32_t state[8], last[BLOCK_WORDS];
    UNROLL_IF_FAST
    for (unsigned i = 0; i != 8; i++) state[i] = initial[i];

    const size_t odd = message_size % BLOCK_BYTES;
    for (const uint8_t *const end = message + message_size - odd; message != end;
         message += BLOCK_BYTES) {
        compress(state, message);
    }

    /* Section 5.2: a one bit, zeros, and the length in bits in 64 bits. */
    uint8_t *const bytes = (uint8_t *)last;
    clear(last);
    memcpy(last, message, odd);
    bytes[odd] = 0x80;
    if (odd >= BLOCK_BYTES - 8) {
        compress(state, bytes);
        clear(last);
    }
    last[14] = swap_bytes((uint32_t)(message_size >> 29));
    last[15] = swap_bytes((uint32_t)message_size << 3);
    compress(state, bytes);
    state_export(digest, state);
}
