/* AES-128 behind TinyCrypt's interface. Each function fails if a pointer is null.
 * Keys and blocks may have any alignment, and `out` may be `in`. */
#ifndef TINYCRYPT_AES_H
#define TINYCRYPT_AES_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As in FIPS 197: the words of a block and of a key, and the rounds. */
#define Nb 4
#define Nk 4
#define Nr 10

#define TC_AES_BLOCK_SIZE 16
#define TC_AES_KEY_SIZE 16

/* The size is TinyCrypt's, and the content is not. */
struct tc_aes_key_sched_struct {
    uint32_t words[Nb * (Nr + 1)];
};
typedef struct tc_aes_key_sched_struct *TCAesKeySched_t;

/* Either schedule serves every function. In the other direction, each call expands the key anew. */
int tc_aes128_set_encrypt_key(TCAesKeySched_t schedule, const uint8_t *key);
int tc_aes128_set_decrypt_key(TCAesKeySched_t schedule, const uint8_t *key);

int tc_aes_encrypt(uint8_t *out, const uint8_t *in, const TCAesKeySched_t schedule);
int tc_aes_decrypt(uint8_t *out, const uint8_t *in, const TCAesKeySched_t schedule);

#ifdef __cplusplus
}
#endif

#endif
