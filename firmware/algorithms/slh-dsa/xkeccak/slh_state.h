#ifndef SLH_STATE_H
#define SLH_STATE_H

#include "bytes.h"
#include "parameters.h"

struct public_seed {
    uint32_t words[NODE_WORDS];
};

/* The chains need the unit while H or T is still open, so its input waits here until it is whole.
 * That is quicker than saving the sponge around each chain. */
struct node_hash {
    uint32_t *end;
    const struct public_seed *seed;
    uint32_t address[7];
    uint32_t nodes[NODE_WORDS * (CHAINS > FORS_TREES ? CHAINS : FORS_TREES)];
};

#endif
