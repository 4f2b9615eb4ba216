/* For keccak.h. A lane fits a register here, so it is not interleaved: word 2i of the state is the
 * low half of lane i, and word 2i + 1 the high half. The lane's top bit is in the same place. */
#ifndef KECCAK_WORDS_H
#define KECCAK_WORDS_H

#include "bytes.h"

ALWAYS_INLINE uint64_t keccak_interleave(uint64_t lane) { return lane; }
ALWAYS_INLINE uint64_t keccak_deinterleave(uint64_t halves) { return halves; }

#endif
