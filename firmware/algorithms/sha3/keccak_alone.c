/* The permutation as an operation of its own, on the 200 bytes of FIPS 202, section 3.1.2. */
#include "keccak.h"
#include "state.h"

void state_import(uint32_t *state, const uint8_t *bytes) {
    memset(state, 0, KECCAK_WORDS * sizeof *state);
    for (size_t i = 0; i < KECCAK_LANES; i++, bytes += 8) {
        keccak_xor_lane(state, i, (uint64_t)load32_le(bytes + 4) << 32 | load32_le(bytes));
    }
}

void state_export(uint8_t *bytes, const uint32_t *state) {
    for (size_t i = 0; i < KECCAK_LANES; i++) {
        uint64_t lane = keccak_get_lane(state, i);
        for (unsigned j = 0; j < 8; j++, lane >>= 8) *bytes++ = (uint8_t)lane;
    }
}

void permute(uint32_t *state) { keccak_permute(state); }
