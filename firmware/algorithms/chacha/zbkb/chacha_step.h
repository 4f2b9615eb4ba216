/* One line of the quarter round, with Zbkb's rotation. */
#include "zbkb.h"

#define CHACHA_STEP(a, b, d, amount) (a += b, d = ror(d ^ a, 32 - amount))
