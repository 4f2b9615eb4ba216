/* GHASH as an algorithm of its own. */
#ifndef GHASH_ALONE_H
#define GHASH_ALONE_H

#include "ghash.h"

/* Prepares the key, and hashes the message as GCM does a ciphertext. Any alignment will do. */
void ghash_hash(uint8_t *digest, const uint8_t *h, const uint8_t *message, size_t size);

#endif
