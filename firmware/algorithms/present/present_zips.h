/* pLayer with Zbkb, but for the order of its four planes. Plane b is bit b of every nibble. */
#include "present_state.h"
#include "zbkb.h"

ALWAYS_INLINE state trade_halves(state x) {
    return (state){pack(x.low, x.high), pack(x.low >> 16, x.high >> 16)};
}

/* `low` gets the planes 0 and 2, and `high` 1 and 3. */
ALWAYS_INLINE state unzip_planes(state x) {
    x = trade_halves((state){unzip(x.low), unzip(x.high)});
    return (state){unzip(x.low), unzip(x.high)};
}

ALWAYS_INLINE state zip_planes(state x) {
    x = trade_halves((state){zip(x.low), zip(x.high)});
    return (state){zip(x.low), zip(x.high)};
}
