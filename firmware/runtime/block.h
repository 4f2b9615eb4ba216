/* What an algorithm of kind `block` implements. Blocks are word-aligned; the key need not be. */
#ifndef BLOCK_H
#define BLOCK_H

#include <stdint.h>

/* Room for any cipher's key schedule, in a layout of its own. It belongs to the caller. */
enum { BLOCK_SCHEDULE_WORDS = 256 };

void block_expand_key(uint32_t *schedule, const uint8_t *key);
void block_encrypt(const uint32_t *schedule, void *out, const void *in);

#endif
