/* For keccak.h. XKeccak takes the state in the standard's order, so it is not interleaved: word 2i
 * is the low half of lane i, and word 2i + 1 the high half. A lane's top bit is in the same place.
 */
#ifndef KECCAK_WORDS_H
#define KECCAK_WORDS_H

#include "bytes.h"
#include "xkeccak.h"

#define KECCAK_ROUNDS_FLAG (KECCAK_ROUNDS == 12 ? XKECCAK_12_ROUNDS : 0)
_Static_assert(KECCAK_ROUNDS == 12 || KECCAK_ROUNDS == 24, "XKeccak makes 12 or 24 rounds");

ALWAYS_INLINE uint64_t keccak_interleave(uint64_t lane) { return lane; }
ALWAYS_INLINE uint64_t keccak_deinterleave(uint64_t halves) { return halves; }

#endif
