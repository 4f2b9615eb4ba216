/* One block through a cipher of aes.h, which takes only aligned ones. */
#ifndef ANY_ALIGNMENT_H
#define ANY_ALIGNMENT_H

#include "aes.h"
#include "bytes.h"

typedef void block_cipher(const uint32_t *schedule, aes_block *out, const aes_block *in);

/* Not inline, so that an aligned call saves no registers for it. */
static __attribute__((noinline)) void cipher_a_copy(block_cipher *cipher, const uint32_t *schedule,
                                                    uint8_t *out, const uint8_t *in) {
    aes_block block;
#pragma GCC unroll 4
    for (unsigned i = 0; i != AES_BLOCK_BYTES; i++) block.bytes[i] = in[i];
    cipher(schedule, &block, &block);
#pragma GCC unroll 4
    for (unsigned i = 0; i != AES_BLOCK_BYTES; i++) out[i] = block.bytes[i];
}

ALWAYS_INLINE void cipher_block(block_cipher *cipher, const uint32_t *schedule, uint8_t *out,
                                const uint8_t *in) {
    if (__builtin_expect(((uintptr_t)out | (uintptr_t)in) % _Alignof(aes_block) == 0, 1))
        cipher(schedule, (aes_block *)out, (const aes_block *)in);
    else
        cipher_a_copy(cipher, schedule, out, in);
}

#endif
