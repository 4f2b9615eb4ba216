#ifndef KYBER_SYMMETRIC_STATE_H
#define KYBER_SYMMETRIC_STATE_H

#include "keccak.h"

struct seed {
    const uint8_t *bytes;
};

enum { SHAKE128_LANES = 21 };

struct xof {
    _Alignas(uint64_t) uint32_t state[KECCAK_WORDS];
#if KYBER_XOF_IN_PLACE
    size_t next_lane;
#endif
};

#if KYBER_XOF_IN_PLACE
#define XOF_READ_GROUPS 2

/* Three lanes. */
ALWAYS_INLINE void symmetric_xof_read(struct xof *xof, uint32_t words[2 * GROUP_WORDS]) {
    if (xof->next_lane == SHAKE128_LANES) {
        keccak_permute(xof->state);
        xof->next_lane = 0;
    }
    const uint32_t *const lanes = xof->state + 2 * xof->next_lane;
    xof->next_lane += GROUP_WORDS;
    _Pragma("GCC unroll 3") for (size_t i = 0; i < GROUP_WORDS; i++) {
        const uint64_t lane = keccak_get_lane(lanes, i);
        words[2 * i] = (uint32_t)lane, words[2 * i + 1] = (uint32_t)(lane >> 32);
    }
}
#else
/* One block of SHAKE128. */
enum { XOF_UNIT_BYTES = 8 * SHAKE128_LANES, XOF_MOST_BYTES = XOF_UNIT_BYTES };
#endif

#endif
