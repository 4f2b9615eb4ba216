#ifndef KYBER_SYMMETRIC_STATE_H
#define KYBER_SYMMETRIC_STATE_H

#include "keccak.h"

/* One block of SHAKE128. */
enum { XOF_UNIT_BYTES = 168, XOF_MOST_BYTES = XOF_UNIT_BYTES };

struct seed {
    const uint8_t *bytes;
};

struct xof {
    _Alignas(uint64_t) uint32_t state[KECCAK_WORDS];
};

#endif
