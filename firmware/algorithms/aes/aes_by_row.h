/* Rounds from steps that take one byte at a time. The variant supplies, for the build's direction:
 *   aes_sub_mix(sum, column, row)    sum ^ MixColumns of SubBytes of one row of `column`
 *   aes_sub_column(sum, a, b, c, d)  sum ^ SubBytes of row 0 of a, row 1 of b, and so on
 *   aes_unmix(w)                     InvMixColumns, in an inverse build
 */
#ifndef AES_BY_ROW_H
#define AES_BY_ROW_H

#include "aes.h"
#include "bytes.h"

/* FIPS 197 section 5.3.5. */
ALWAYS_INLINE void aes_prepare_keys(uint32_t *w, const uint32_t *end) {
    if (!AES_INVERSE) return;
    do {
        *w = aes_unmix(*w);
    } while (++w != end);
}

ALWAYS_INLINE void aes_enter(uint32_t s[4]) { (void)s; }

ALWAYS_INLINE uint32_t aes_upper_rows(const uint32_t s[4], const uint32_t *key, unsigned c) {
    uint32_t sum = aes_sub_mix(key[c], s[AES_SHIFTED(c, 1)], 1);
    sum = aes_sub_mix(sum, s[AES_SHIFTED(c, 2)], 2);
    return aes_sub_mix(sum, s[AES_SHIFTED(c, 3)], 3);
}

/* Row 0 comes last, so that each new column can replace the old one in its register. */
ALWAYS_INLINE void aes_round(uint32_t s[4], const uint32_t *key) {
    const uint32_t t0 = aes_upper_rows(s, key, 0), t1 = aes_upper_rows(s, key, 1);
    const uint32_t t2 = aes_upper_rows(s, key, 2), t3 = aes_upper_rows(s, key, 3);
    s[0] = aes_sub_mix(t0, s[0], 0);
    s[1] = aes_sub_mix(t1, s[1], 0);
    s[2] = aes_sub_mix(t2, s[2], 0);
    s[3] = aes_sub_mix(t3, s[3], 0);
}

ALWAYS_INLINE uint32_t aes_last_column(const uint32_t s[4], const uint32_t *key, unsigned c) {
    return aes_sub_column(key[c], s[c], s[AES_SHIFTED(c, 1)], s[AES_SHIFTED(c, 2)],
                          s[AES_SHIFTED(c, 3)]);
}

ALWAYS_INLINE void aes_last_round(uint32_t out[4], const uint32_t s[4], const uint32_t *key) {
    out[0] = aes_last_column(s, key, 0);
    out[1] = aes_last_column(s, key, 1);
    out[2] = aes_last_column(s, key, 2);
    out[3] = aes_last_column(s, key, 3);
}

#endif
