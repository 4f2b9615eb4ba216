/* SHA-256 behind TinyCrypt's interface. Each function fails if a pointer is null, even that of
 * empty data. Buffers may have any alignment. */
#ifndef TINYCRYPT_SHA256_H
#define TINYCRYPT_SHA256_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TC_SHA256_BLOCK_SIZE 64
#define TC_SHA256_DIGEST_SIZE 32
#define TC_SHA256_STATE_BLOCKS 8

struct tc_sha256_state_struct {
    uint32_t iv[TC_SHA256_STATE_BLOCKS]; /* the chaining value */
    uint64_t bits_hashed;                /* in whole blocks */
    uint8_t leftover[TC_SHA256_BLOCK_SIZE];
    size_t leftover_offset; /* how many bytes wait in `leftover`: 0 to 63 */
};
typedef struct tc_sha256_state_struct *TCSha256State_t;

int tc_sha256_init(TCSha256State_t state);
int tc_sha256_update(TCSha256State_t state, const uint8_t *data, size_t size);

/* Leaves the state all zero. */
int tc_sha256_final(uint8_t *digest, TCSha256State_t state);

#ifdef __cplusplus
}
#endif

#endif
