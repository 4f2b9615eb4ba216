#ifndef KYBER_SYMMETRIC_STATE_H
#define KYBER_SYMMETRIC_STATE_H

#include "aes.h"

enum { XOF_UNIT_BYTES = AES_BLOCK_BYTES, XOF_MOST_BYTES = 6 * AES_BLOCK_BYTES };

/* Each stream expands the key again, so that only one schedule is on the stack at a time. */
struct seed {
    const uint8_t *key;
};

struct xof {
    aes_block counter;
    uint32_t schedule[AES_SCHEDULE_WORDS];
};

#endif
