/* AES-128 in counter mode behind TinyCrypt's interface. */
#ifndef TINYCRYPT_CTR_MODE_H
#define TINYCRYPT_CTR_MODE_H

#include <tinycrypt/aes.h>
#include <tinycrypt/constants.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Encrypts or decrypts. The last 4 of the 16 bytes at `counter` are a big-endian number, which
 * wraps round without a carry. It is left at the next unused block, so the rest of a partial
 * block's key stream is dropped. Buffers may have any alignment, and `out` may be `in`.
 * Fails if a pointer is null, or if the sizes differ or are 0. */
int tc_ctr_mode(uint8_t *out, unsigned int out_size, const uint8_t *in, unsigned int in_size,
                uint8_t *counter, const TCAesKeySched_t schedule);

#ifdef __cplusplus
}
#endif

#endif
