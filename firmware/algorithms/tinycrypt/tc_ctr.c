/* tinycrypt/ctr_mode.h over the counter mode of folder aes-ctr. */
#include "private_names.h"

#include <tinycrypt/ctr_mode.h>

#include "bytes.h"
#include "stream.h"

enum { NUMBER_AT = TC_AES_BLOCK_SIZE - 4 };

ALWAYS_INLINE void set_number(uint8_t *counter, uint32_t number) {
#pragma GCC unroll 4
    for (unsigned i = 0; i != 4; i++) counter[NUMBER_AT + i] = (uint8_t)(number >> (24 - 8 * i));
}

int tc_ctr_mode(uint8_t *out, unsigned int out_size, const uint8_t *in, unsigned int in_size,
                uint8_t *counter, const TCAesKeySched_t schedule) {
    if (!out || !in || !counter || !schedule || in_size == 0 || out_size != in_size)
        return TC_CRYPTO_FAIL;

    /* That mode would carry into the nonce, so a message that wraps round goes in two pieces. */
    do {
        const uint32_t first = load32_be(counter + NUMBER_AT);
        uint32_t last = first + (in_size - 1) / TC_AES_BLOCK_SIZE;
        size_t size = in_size;
        if (last < first) last = UINT32_MAX, size = -first * TC_AES_BLOCK_SIZE;
        stream_encrypt((const uint8_t *)schedule->words, counter, out, in, size);
        set_number(counter, last + 1);
        in += size, out += size, in_size -= size;
    } while (in_size != 0);
    return TC_CRYPTO_SUCCESS;
}
