/* One line of the quarter round (RFC 8439 section 2.1). `amount` is the literal 16, 12, 8 or 7. */
#include "bytes.h"

#define CHACHA_STEP(a, b, d, amount) (a += b, d = rol32(d ^ a, amount))
