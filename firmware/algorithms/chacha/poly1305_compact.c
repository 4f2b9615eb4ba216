/* h = (h + block + 2^128) * r, modulo 2^130 - 5. */
#include "poly1305.h"

ALWAYS_INLINE uint32_t load_word(const uint8_t *p) {
    return (uintptr_t)p % 4 == 0 ? *(const buffer_word *)p : load32_le(p);
}

void poly1305_blocks(struct poly1305 *poly, const uint8_t *data, const uint8_t *end) {
    /* Limb i of h meets factors[4 - i + k] in limb k of the product. Limbs 4 and up wrap around:
     * 2^128 * r[j] is 2^130 * (r[j] / 4), and so 5 * r[j] / 4. */
    uint32_t factors[8], *const h = poly->h;
#pragma GCC unroll 4
    for (unsigned j = 0; j != 4; j++) {
        factors[4 + j] = poly->r[j];
        factors[j] = poly->r[j] + poly->r[j] / 4;
    }
    /* r[0] is no multiple of 4, so its product with the top limb stays in limb 4. */
    factors[0] = 0;

    do {
        uint32_t x[4], carry = 5 * (h[4] >> 2);
        for (unsigned i = 0; i != 4; i++, data += 4) {
            const uint32_t word = load_word(data), partial = h[i] + carry;
            x[i] = partial + word;
            carry = (partial < carry) + (x[i] < word);
        }
        /* At most 6, so that the start of each limb's sum is below 13 * 2^28. */
        const uint32_t top = (h[4] & 3) + carry + 1;

        carry = 0;
        for (unsigned k = 0; k != 4; k++) {
            const uint32_t *const f = factors + k;
            uint64_t sum = carry + top * f[0];
            sum += (uint64_t)x[0] * f[4] + (uint64_t)x[1] * f[3];
            sum += (uint64_t)x[2] * f[2] + (uint64_t)x[3] * f[1];
            h[k] = (uint32_t)sum;
            carry = (uint32_t)(sum >> 32);
        }
        h[4] = carry + top * factors[4];
    } while (data != end);
}
