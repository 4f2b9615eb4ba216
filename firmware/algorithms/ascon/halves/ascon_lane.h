/* The plain layout: a lane is the low and the high half of its word. */
#ifndef ASCON_LANE_H
#define ASCON_LANE_H

#define ASCON_INTERLEAVED 0

#ifndef __ASSEMBLER__
#include "bytes.h"

ALWAYS_INLINE uint64_t ascon_to_lane(uint64_t word) { return word; }
ALWAYS_INLINE uint64_t ascon_from_lane(uint64_t lane) { return lane; }
#endif

#endif
