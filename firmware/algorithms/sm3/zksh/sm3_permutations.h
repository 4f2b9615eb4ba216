#include "bytes.h"
#include "zksh.h"

ALWAYS_INLINE uint32_t p0(uint32_t x) { return sm3p0(x); }
ALWAYS_INLINE uint32_t p1(uint32_t x) { return sm3p1(x); }
