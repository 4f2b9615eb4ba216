/* Between the state and its planes, in base instructions. */
#include "present_state.h"

ALWAYS_INLINE void to_planes(uint32_t planes[4], state x) {
    x = p_layer(x);
    planes[0] = x.low, planes[1] = x.low >> 16, planes[2] = x.high, planes[3] = x.high >> 16;
}

ALWAYS_INLINE state from_planes(const uint32_t planes[4]) {
    return inverse_p_layer(
        (state){join_low_halves(planes[0], planes[1]), join_low_halves(planes[2], planes[3])});
}
