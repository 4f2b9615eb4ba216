/* The 20 rounds of RFC 8439 section 2.3. A variant supplies the step. */
#include "chacha.h"
#include "chacha_step.h"

#define QUARTER_ROUND(a, b, c, d)                                                                  \
    (CHACHA_STEP(x[a], x[b], x[d], 16), CHACHA_STEP(x[c], x[d], x[b], 12),                         \
     CHACHA_STEP(x[a], x[b], x[d], 8), CHACHA_STEP(x[c], x[d], x[b], 7))

void chacha_rounds(uint32_t out[CHACHA_WORDS], const uint32_t in[CHACHA_WORDS]) {
    /* Only constants index it, so it lives in registers. */
    uint32_t x[CHACHA_WORDS];
#pragma GCC unroll 16
    for (unsigned i = 0; i != CHACHA_WORDS; i++) x[i] = in[i];

    for (unsigned left = 10; left != 0; left--) {
        QUARTER_ROUND(0, 4, 8, 12), QUARTER_ROUND(1, 5, 9, 13);
        QUARTER_ROUND(2, 6, 10, 14), QUARTER_ROUND(3, 7, 11, 15);
        QUARTER_ROUND(0, 5, 10, 15), QUARTER_ROUND(1, 6, 11, 12);
        QUARTER_ROUND(2, 7, 8, 13), QUARTER_ROUND(3, 4, 9, 14);
    }

#pragma GCC unroll 16
    for (unsigned i = 0; i != CHACHA_WORDS; i++) out[i] = x[i];
}
