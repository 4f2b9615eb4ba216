/* The key stream, one block at a time. */
#include "chacha.h"

void chacha_start(struct chacha *chacha, const uint8_t *key, const uint8_t *nonce,
                  uint32_t counter) {
    static const _Alignas(4) char constants[16] = "expand 32-byte k";
    memcpy(chacha->input, constants, sizeof constants);
    memcpy(chacha->input + 4, key, 32);
    chacha->input[CHACHA_COUNTER] = counter;
    memcpy(chacha->input + CHACHA_COUNTER + 1, nonce, 12);
}

void chacha_block(struct chacha *chacha, uint32_t stream[CHACHA_WORDS]) {
    uint32_t *const input = chacha->input;
    chacha_rounds(stream, input);
    for (size_t i = 0; i != CHACHA_WORDS; i += 2) {
        stream[i] += input[i], stream[i + 1] += input[i + 1];
    }
    input[CHACHA_COUNTER]++;
}

void chacha_xor(struct chacha *chacha, uint8_t *out, const uint8_t *in, size_t size) {
    while (size != 0) {
        uint32_t stream[CHACHA_WORDS];
        chacha_block(chacha, stream);
        const size_t count = size < CHACHA_BLOCK_BYTES ? size : CHACHA_BLOCK_BYTES;
        const uint8_t *from = (const uint8_t *)stream;
        if (((uintptr_t)in | (uintptr_t)out) % 4 == 0) {
            for (const uint8_t *end = from + count / 4 * 4; from != end; from += 4) {
                *(buffer_word *)out = *(const buffer_word *)in ^ *(const buffer_word *)from;
                in += 4, out += 4;
            }
        }
        while (from != (const uint8_t *)stream + count) *out++ = *in++ ^ *from++;
        size -= count;
    }
}
