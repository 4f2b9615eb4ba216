/* The Ascon permutation (SP 800-232, section 3) for C. It is the same in v1.2.
 *
 * The state is five lanes, each a 64-bit word in the layout that suits the variant. The lanes in
 * the bit mask ASCON_COMPLEMENTED hold the complement of their word, which spares the S-box its
 * NOTs. Lane 0 is never one of them. */
#ifndef ASCON_H
#define ASCON_H

#include <stdint.h>

/* ascon_to_lane(word) and ascon_from_lane(lane). Both are linear. */
#include "ascon_lane.h"

enum { ASCON_LANES = 5 };

void ascon_p6(uint64_t state[ASCON_LANES]);
void ascon_p8(uint64_t state[ASCON_LANES]);
void ascon_p12(uint64_t state[ASCON_LANES]);

/* One of the three, for a number of rounds that is a macro. */
#define ASCON_P(rounds) ASCON_P_EXPANDED(rounds)
#define ASCON_P_EXPANDED(rounds) ascon_p##rounds

/* The lane of this index when its word is zero. */
ALWAYS_INLINE uint64_t ascon_zero(unsigned index) {
    return -(uint64_t)(ASCON_COMPLEMENTED >> index & 1);
}

#endif
