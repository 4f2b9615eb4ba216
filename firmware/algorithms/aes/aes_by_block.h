/* Rounds from steps that take whole words. The variant supplies:
 *   aes_substitute(w)  SubWord, with the forward S-box in either direction
 *   aes_sub_shift(s)   SubBytes, and as much of ShiftRows as `aes_mix` does not do
 *   aes_mix(s)         MixColumns
 *   aes_leave(s)       in place of `aes_mix` in the last round: puts the block into columns
 *   AES_MIXED_KEYS     1 if the inverse, too, adds its keys after `aes_mix` (section 5.3.5)
 */
#ifndef AES_BY_BLOCK_H
#define AES_BY_BLOCK_H

#include "aes.h"
#include "aes_word.h"

ALWAYS_INLINE uint32_t aes_sub_word(uint32_t sum, uint32_t w) { return sum ^ aes_substitute(w); }

ALWAYS_INLINE uint32_t aes_sub_rot_word(uint32_t sum, uint32_t w) {
    return aes_sub_word(sum, aes_rotate_right(w, 8));
}

ALWAYS_INLINE void aes_add_key(uint32_t out[4], const uint32_t s[4], const uint32_t *key) {
    out[0] = s[0] ^ key[0], out[1] = s[1] ^ key[1], out[2] = s[2] ^ key[2], out[3] = s[3] ^ key[3];
}

ALWAYS_INLINE void aes_round(uint32_t s[4], const uint32_t *key) {
    const int key_comes_first = AES_INVERSE && !AES_MIXED_KEYS;
    aes_sub_shift(s);
    if (key_comes_first) aes_add_key(s, s, key);
    aes_mix(s);
    if (!key_comes_first) aes_add_key(s, s, key);
}

ALWAYS_INLINE void aes_last_round(uint32_t out[4], uint32_t s[4], const uint32_t *key) {
    aes_sub_shift(s);
    aes_leave(s);
    aes_add_key(out, s, key);
}

#endif
