/* Between the state and its planes, with Zbkb. */
#include "present_zips.h"

ALWAYS_INLINE void to_planes(uint32_t planes[4], state x) {
    x = unzip_planes(x);
    planes[0] = x.low, planes[2] = x.low >> 16, planes[1] = x.high, planes[3] = x.high >> 16;
}

ALWAYS_INLINE state from_planes(const uint32_t planes[4]) {
    return zip_planes((state){pack(planes[0], planes[2]), pack(planes[1], planes[3])});
}
