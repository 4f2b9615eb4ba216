#ifndef KYBER_SYMMETRIC_STATE_H
#define KYBER_SYMMETRIC_STATE_H

#include "aes.h"

enum { XOF_UNIT_BYTES = 2 * AES_BLOCK_BYTES, XOF_MOST_BYTES = 12 * XOF_UNIT_BYTES };

struct seed {
    uint32_t schedule[AES_SCHEDULE_WORDS];
};

/* counter.S has these fields' offsets. */
struct xof {
    const struct seed *seed;
    uint32_t count, round_1_sum, round_2_sums[4];
};

#endif
