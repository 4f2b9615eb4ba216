/* What an algorithm of kind `block` implements. Blocks are word-aligned; the key need not be. */
#ifndef BLOCK_H
#define BLOCK_H

#include <stdint.h>

/* Room for any cipher's key schedule, in a layout of its own. It belongs to the caller. */
enum { BLOCK_SCHEDULE_WORDS = 256 };

void block_expand_key(uint32_t *schedule, const uint8_t *key);
void block_encrypt(const uint32_t *schedule, void *out, const void *in);

/* The optional operations. Decryption has a schedule of its own, which is made from the key. */
void block_expand_decrypt_key(uint32_t *schedule, const uint8_t *key);
void block_decrypt(const uint32_t *schedule, void *out, const void *in);

/* block.c calls one after the other. A cipher that can do both at once may define its own. */
void block_expand_and_encrypt(uint32_t *schedule, const uint8_t *key, void *out, const void *in);

#endif
