/* A round without tables. pLayer gathers bit b of every nibble into a 16-bit plane, so it can go
 * first, and logic on the four planes is then all 16 S-boxes. A plane's high half means nothing. */
#include "present_key_sbox.h"
#include "present_planes.h"

enum { DECRYPTS_PERMUTED = 0 };

/* The S-box in 14 gates, as found by Albrecht, Courtois, Hulme and Song (2011). */
ALWAYS_INLINE state forward_round(state in) {
    uint32_t x[4];
    to_planes(x, in);
    const uint32_t a = x[1] ^ x[2], b = x[3] ^ (x[2] & a), c = x[2] ^ (a & b);
    const uint32_t y0 = x[0] ^ b, d = a ^ y0, e = ~(c ^ x[0]);
    const uint32_t y1 = d ^ (x[0] | c), y2 = b ^ (e | d), y3 = y1 ^ e;
    return (state){join_low_halves(y0, y1), join_low_halves(y2, y3)};
}

/* The same equations, solved for x. */
ALWAYS_INLINE state inverse_round(state in) {
    const uint32_t y0 = in.low, y1 = in.low >> 16, y2 = in.high, y3 = in.high >> 16;
    const uint32_t not_e = ~(y1 ^ y3), b = ~(y2 ^ (y1 & y3));
    uint32_t x[4];
    x[0] = y0 ^ b;
    const uint32_t a = y0 ^ y1 ^ (x[0] | not_e);
    x[2] = not_e ^ x[0] ^ (a & b);
    x[1] = a ^ x[2];
    x[3] = b ^ (x[2] & a);
    return from_planes(x);
}
