/* AES with RV64's Zkne or Zknd, and its rounds in a loop. A pair is two words, the first lowest. */
#include "aes_interleave.h"

#include "aes.h"
#include "aes_constants.h"
#include "bytes.h"

#if AES_INVERSE
#include "zknd.h"
#define SUB aes64ds
#define SUB_MIX aes64dsm
#else
#include "zkne.h"
#define SUB aes64es
#define SUB_MIX aes64esm
#endif

typedef uint64_t __attribute__((may_alias)) pair;

enum { KEY_PAIRS = AES_KEY_WORDS / 2 };

/* SubWord of the second word, in both. A round's number is an immediate of aes64ks1i, so a loop can
 * use only 10, with which it neither rotates nor adds a constant. */
ALWAYS_INLINE uint64_t sub_word(uint64_t words) { return aes64ks1i(words, 10); }

/* FIPS 197 sections 5.2 and 5.3.5, one key's length in each pass. */
void AES_EXPANSION(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key) {
    if ((uintptr_t)key % 8 != 0) {
        for (size_t i = 0; i != 4 * AES_KEY_WORDS; i++) ((uint8_t *)schedule)[i] = key[i];
        key = (const uint8_t *)schedule;
    }
    const pair *const pairs = (const pair *)key;
    uint64_t p0 = pairs[0], p1 = pairs[1];
    uint64_t p2 = KEY_PAIRS > 2 ? pairs[2] : 0, p3 = KEY_PAIRS > 3 ? pairs[3] : 0;

    pair *p = (pair *)schedule;
    const uint8_t *constant = aes_round_constants;
    do {
        p[0] = p0, p[1] = p1;
        if (KEY_PAIRS > 2) p[2] = p2;
        if (KEY_PAIRS > 3) p[3] = p3;
        p += KEY_PAIRS;

        /* aes64ks2 reads the second word, which the shift leaves rotated. */
        const uint64_t last = KEY_PAIRS == 2 ? p1 : KEY_PAIRS == 3 ? p2 : p3;
        p0 = aes64ks2(sub_word(last) << 24 ^ (uint64_t)*constant++ << 32, p0);
        p1 = aes64ks2(p0, p1);
        p2 = aes64ks2(KEY_PAIRS == 4 ? sub_word(p1) : p1, p2);
        p3 = aes64ks2(p2, p3);
    } while (p != (pair *)(schedule + AES_SCHEDULE_WORDS - 4));
    p[0] = p0, p[1] = p1;

#if AES_INVERSE
    do {
        p -= 2;
        p[0] = aes64im(p[0]), p[1] = aes64im(p[1]);
    } while (p != (pair *)(schedule + 4));
#endif
}

ALWAYS_INLINE void full_round(uint64_t s[2], const pair *key) {
    const uint64_t low = SUB_MIX(s[0], s[1]), high = SUB_MIX(s[1], s[0]);
    s[0] = low ^ key[0], s[1] = high ^ key[1];
}

/* Sections 5.1 and 5.3.5. The number of full rounds is odd, so the first pass starts midway. */
void AES_CIPHER(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in) {
    enum { NEXT_KEY = AES_INVERSE ? -2 : 2 };
    const pair *const keys = (const pair *)schedule, *key = keys + 2 * AES_KEY_OF_ROUND(0);
    uint64_t s[2] = {((const pair *)in)[0] ^ key[0], ((const pair *)in)[1] ^ key[1]};
    goto odd_round;
    do {
        key += 2 * NEXT_KEY;
        full_round(s, key);
    odd_round:
        full_round(s, key + NEXT_KEY);
    } while (key != keys + 2 * AES_KEY_OF_ROUND(AES_ROUNDS - 2));
    key += 2 * NEXT_KEY;
    const uint64_t low = SUB(s[0], s[1]) ^ key[0], high = SUB(s[1], s[0]) ^ key[1];
    ((pair *)out)[0] = low, ((pair *)out)[1] = high;
}
