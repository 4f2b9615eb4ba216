/* SM4 with its rounds in a loop. A variant's sm4_step.h supplies:
 *   SM4_CONSTANT(w)        one of the standard's words, in the byte order that the steps use
 *   sm4_order(word)        between that order and a word of memory, either way
 *   sm4_step(sum, x)       sum ^ T(x)
 *   sm4_key_step(sum, x)   sum ^ T'(x)
 *   SM4_ROUNDS_PER_PASS    1 or 4
 */
#include "tuning.h"

#include "block.h"
#include "bytes.h"
#include "sm4.h"
#include "sm4_step.h"

#define CK(i) SM4_CONSTANT(SM4_CK(i##u))
#define TEN_CK(tens) CK(tens##0), CK(tens##1), CK(tens##2), CK(tens##3), CK(tens##4), FIVE_CK(tens)
#define FIVE_CK(tens) CK(tens##5), CK(tens##6), CK(tens##7), CK(tens##8), CK(tens##9)

static const uint32_t round_constants[SM4_ROUNDS] = {TEN_CK(), TEN_CK(1), TEN_CK(2), CK(30),
                                                     CK(31)};

#define EACH_ROUND_OF_PASS(i) _Pragma("GCC unroll 4") for (int i = 0; i != SM4_ROUNDS_PER_PASS; i++)

/* Stores the round keys from `to` on, in steps of 1 or -1. */
ALWAYS_INLINE void expand(uint32_t *to, int direction, const uint8_t *key) {
    const buffer_word *words = (const buffer_word *)key;
    if ((uintptr_t)key % 4 != 0) {
        words = direction > 0 ? to : to - 3;
        for (unsigned i = 0; i != 16; i++) ((uint8_t *)words)[i] = key[i];
    }
    uint32_t k0 = sm4_order(words[0]) ^ SM4_CONSTANT(SM4_FK0);
    uint32_t k1 = sm4_order(words[1]) ^ SM4_CONSTANT(SM4_FK1);
    uint32_t k2 = sm4_order(words[2]) ^ SM4_CONSTANT(SM4_FK2);
    uint32_t k3 = sm4_order(words[3]) ^ SM4_CONSTANT(SM4_FK3);
    const uint32_t *constant = round_constants;
    do {
        EACH_ROUND_OF_PASS(i) {
            const uint32_t next = sm4_key_step(k0, k1 ^ k2 ^ k3 ^ constant[i]);
            to[direction * i] = next;
            k0 = k1, k1 = k2, k2 = k3, k3 = next;
        }
        to += direction * SM4_ROUNDS_PER_PASS, constant += SM4_ROUNDS_PER_PASS;
    } while (constant != round_constants + SM4_ROUNDS);
}

ALWAYS_INLINE void cipher(const uint32_t *schedule, buffer_word *out, const buffer_word *in) {
    uint32_t x0 = sm4_order(in[0]), x1 = sm4_order(in[1]);
    uint32_t x2 = sm4_order(in[2]), x3 = sm4_order(in[3]);
    const uint32_t *key = schedule;
    do {
        EACH_ROUND_OF_PASS(i) {
            const uint32_t next = sm4_step(x0, x1 ^ x2 ^ x3 ^ key[i]);
            x0 = x1, x1 = x2, x2 = x3, x3 = next;
        }
        key += SM4_ROUNDS_PER_PASS;
    } while (key != schedule + SM4_ROUNDS);
    out[0] = sm4_order(x3), out[1] = sm4_order(x2), out[2] = sm4_order(x1), out[3] = sm4_order(x0);
}

void block_expand_key(uint32_t *schedule, const uint8_t *key) { expand(schedule, 1, key); }

void block_encrypt(const uint32_t *schedule, void *out, const void *in) {
    cipher(schedule, out, in);
}

/* Decryption is encryption with the round keys in reverse. */
void block_expand_decrypt_key(uint32_t *schedule, const uint8_t *key) {
    expand(schedule + SM4_ROUNDS - 1, -1, key);
}

void block_decrypt(const uint32_t *schedule, void *out, const void *in) {
    cipher(schedule, out, in);
}
