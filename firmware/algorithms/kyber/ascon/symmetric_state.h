#ifndef KYBER_SYMMETRIC_STATE_H
#define KYBER_SYMMETRIC_STATE_H

#include "ascon.h"

enum { XOF_UNIT_BYTES = 8, XOF_MOST_BYTES = 384 };

struct xof {
    uint64_t state[ASCON_LANES];
};

/* The sponge once it has absorbed the seed. */
struct seed {
    struct xof absorbed;
};

/* What a style supplies. Sizes are multiples of 8, and not 0. The first permutes after each block,
 * and the second before. */
void sponge_absorb(struct xof *xof, const uint8_t *in, size_t size);
void sponge_squeeze(struct xof *xof, void *out, size_t size);

#endif
