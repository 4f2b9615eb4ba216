/* The permutation alone, with ASCON_ROUNDS rounds, on five big-endian words. */
#include "state.h"
#include "ascon.h"

/* The caller's words are aligned for lanes, and only the lanes are ever accessed. */
void state_import(uint32_t *state, const uint8_t *bytes) {
    uint64_t *lanes = (uint64_t *)state;
    for (unsigned i = 0; i < ASCON_LANES; i++, bytes += 8) {
        const uint64_t word = (uint64_t)load32_be(bytes) << 32 | load32_be(bytes + 4);
        lanes[i] = ascon_to_lane(word) ^ ascon_zero(i);
    }
}

void state_export(uint8_t *bytes, const uint32_t *state) {
    const uint64_t *lanes = (const uint64_t *)state;
    for (unsigned i = 0; i < ASCON_LANES; i++) {
        uint64_t word = ascon_from_lane(lanes[i] ^ ascon_zero(i));
        for (unsigned j = 0; j < 8; j++, word <<= 8) *bytes++ = word >> 56;
    }
}

void permute(uint32_t *state) { ASCON_P(ASCON_ROUNDS)((uint64_t *)state); }
