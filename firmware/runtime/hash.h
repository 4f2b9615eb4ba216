/* What an algorithm of kind `hash` implements. Buffers may have any alignment. */
#ifndef HASH_H
#define HASH_H

#include <stddef.h>
#include <stdint.h>

/* A hash with a digest of fixed size may ignore digest_size. */
void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size);

#endif
