/* XKeccak holds the one stream that is in use, so a call of any other function ends it. */
#ifndef KYBER_SYMMETRIC_STATE_H
#define KYBER_SYMMETRIC_STATE_H

#include "xkeccak.h"

#define XOF_READ_GROUPS 1

struct seed {
    const uint8_t *bytes;
};

struct xof {};

ALWAYS_INLINE void symmetric_xof_read(struct xof *xof, uint32_t words[GROUP_WORDS]) {
    (void)xof;
    words[0] = keccak_squeeze();
    words[1] = keccak_squeeze();
    words[2] = keccak_squeeze();
}

#endif
