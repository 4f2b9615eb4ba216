/* The hashes and XOFs (SP 800-232, sections 5.1 and 5.2), which differ in ASCON_IV. */
#include "hash.h"
#include "sponge.h"

void hash(uint8_t *digest, size_t digest_size, const uint8_t *message, size_t message_size) {
    uint64_t state[ASCON_LANES];
    state[0] = ascon_to_lane(ASCON_IV);
    state[1] = ascon_zero(1);
    state[2] = ascon_zero(2);
    state[3] = ascon_zero(3);
    state[4] = ascon_zero(4);
    ascon_p12(state);
    duplex(state, NULL, message, message_size, ABSORB);

    uint64_t word;
    for (size_t i = 0; i < digest_size; i++) {
        if (i % 8 == 0) {
            ascon_p12(state);
            word = ascon_from_lane(state[0]);
        }
        digest[i] = ((const uint8_t *)&word)[i % 8 ^ FIRST_BYTE];
    }
}
