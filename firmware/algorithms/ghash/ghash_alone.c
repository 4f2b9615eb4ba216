#include "ghash_alone.h"

#include <stdbool.h>

#include "bytes.h"

void ghash_hash(uint8_t *digest, const uint8_t *h, const uint8_t *message, size_t size) {
    ghash_key key;
    ghash_block buffer;
    const bool aligned = ((uintptr_t)digest | (uintptr_t)h) % sizeof(ghash_word) == 0;
    ghash_prepare(&key, aligned ? (const void *)h : memcpy(&buffer, h, sizeof buffer), size);
    ghash(&key, aligned ? (ghash_block *)digest : &buffer, NULL, 0, message, size);
    if (!aligned) memcpy(digest, &buffer, sizeof buffer);
}
