/* The state, and pLayer in base instructions. */
#ifndef PRESENT_STATE_H
#define PRESENT_STATE_H

#include "cipher_kit.h"
#include "present_sbox.h"

typedef struct {
    uint32_t low, high;
} state;

/* pLayer moves bit 4n + b to 16b + n: it rotates each bit's 6-bit number by two places. */
ALWAYS_INLINE state p_layer(state x) {
    trade_index_bit(&x.low, &x.high, 4), trade_index_bit(&x.low, &x.high, 2);
    trade_index_bit(&x.low, &x.high, 0), trade_index_bit(&x.low, &x.high, 4);
    trade_index_bit(&x.low, &x.high, 3), trade_index_bit(&x.low, &x.high, 1);
    return x;
}

ALWAYS_INLINE state inverse_p_layer(state x) {
    trade_index_bit(&x.low, &x.high, 1), trade_index_bit(&x.low, &x.high, 3);
    trade_index_bit(&x.low, &x.high, 4), trade_index_bit(&x.low, &x.high, 0);
    trade_index_bit(&x.low, &x.high, 2), trade_index_bit(&x.low, &x.high, 4);
    return x;
}

#endif
