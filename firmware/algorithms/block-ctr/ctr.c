/* Counter mode (NIST SP 800-38A section 6.5) over block.h. The algorithm defines the size of its
 * block, and that of its key schedule, so that the stack holds no more than the cipher needs. */
#include <stdbool.h>

#include "block.h"
#include "bytes.h"
#include "stream.h"

enum { BLOCK_WORDS = CTR_BLOCK_BYTES / 4 };

typedef union {
    uint32_t words[BLOCK_WORDS];
    uint8_t bytes[CTR_BLOCK_BYTES];
} block;

/* Appendix B.1, over the whole block. The branch depends on the counter, which is public. */
ALWAYS_INLINE void increment(block *counter) {
    uint8_t *digit = counter->bytes + CTR_BLOCK_BYTES - 1;
    while (__builtin_expect(++*digit == 0, false) && digit != counter->bytes) digit--;
}

ALWAYS_INLINE void apply_key_stream(const uint8_t *key, const uint8_t *nonce, uint8_t *out,
                                    const uint8_t *in, size_t size) {
    _Alignas(8) uint32_t schedule[CTR_SCHEDULE_WORDS];
    _Alignas(8) block counter, stream;
    block_expand_key(schedule, key);
    memcpy(&counter, nonce, sizeof counter);

    /* Whole blocks by words, if the buffers allow. */
    if (((uintptr_t)in | (uintptr_t)out) % 4 == 0) {
        for (; size >= sizeof stream; size -= sizeof stream) {
            block_encrypt(schedule, &stream, &counter);
            increment(&counter);
#pragma GCC unroll 4
            for (unsigned i = 0; i != BLOCK_WORDS; i++) {
                ((buffer_word *)out)[i] = ((const buffer_word *)in)[i] ^ stream.words[i];
            }
            in += sizeof stream, out += sizeof stream;
        }
    }
    for (const uint8_t *const end = in + size; in != end;) {
        block_encrypt(schedule, &stream, &counter);
        increment(&counter);
        const uint8_t *const stop = end - in < CTR_BLOCK_BYTES ? end : in + CTR_BLOCK_BYTES;
        const uint8_t *from = stream.bytes;
        do *out++ = *in++ ^ *from++;
        while (in != stop);
    }
}

void stream_encrypt(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                    size_t size) {
    apply_key_stream(key, nonce, out, in, size);
}

void stream_decrypt(const uint8_t *key, const uint8_t *nonce, uint8_t *out, const uint8_t *in,
                    size_t size) {
    apply_key_stream(key, nonce, out, in, size);
}
