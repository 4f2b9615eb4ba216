/* One line of the quarter round, with the rotation of Zbkb or Zbb. */
#include "bit_manipulation.h"

#define CHACHA_STEP(a, b, d, amount) (a += b, d = ror(d ^ a, 32 - amount))
