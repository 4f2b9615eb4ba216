/* The operation of a hash, as a caller of TinyCrypt would write it. */
#include <tinycrypt/sha256.h>

#include "hash.h"

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    (void)digest_size;
    struct tc_sha256_state_struct state;
    tc_sha256_init(&state);
    tc_sha256_update(&state, message, message_size);
    tc_sha256_final(digest, &state);
}
