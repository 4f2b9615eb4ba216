/* AES as FIPS 197 describes it: four transformations of 16 bytes, and a 256-byte S-box.
 * The addresses that it reads depend on the key. Row r of column c is byte 4c + r. */
#include "aes_interleave.h"

#include "aes.h"
#include "aes_sbox.h"
#include "bytes.h"

static const uint8_t sbox[256] = {AES_SBOX()};
static const uint8_t inverse_sbox[256] = {AES_INVERSE_SBOX()};

ALWAYS_INLINE uint8_t xtime(uint8_t b) { return (uint8_t)AES_XTIME(b); }

/* Sections 5.1.1 and 5.3.2. */
static void sub_bytes(uint8_t *state) {
    for (unsigned i = 0; i < AES_BLOCK_BYTES; i++)
        state[i] = (AES_INVERSE ? inverse_sbox : sbox)[state[i]];
}

/* Sections 5.1.2 and 5.3.1. */
static void shift_rows(uint8_t *state) {
    for (unsigned r = 1; r < 4; r++) {
        uint8_t row[4];
        for (unsigned c = 0; c < 4; c++) row[c] = state[4 * AES_SHIFTED(c, r) + r];
        for (unsigned c = 0; c < 4; c++) state[4 * c + r] = row[c];
    }
}

/* Section 5.1.3, with 2a + 3b + c + d written as a + (a + b + c + d) + 2(a + b). */
static void mix_columns(uint8_t *state) {
    for (uint8_t *column = state; column != state + AES_BLOCK_BYTES; column += 4) {
        const uint8_t a = column[0], b = column[1], c = column[2], d = column[3];
        const uint8_t sum = a ^ b ^ c ^ d;
        column[0] = a ^ sum ^ xtime(a ^ b);
        column[1] = b ^ sum ^ xtime(b ^ c);
        column[2] = c ^ sum ^ xtime(c ^ d);
        column[3] = d ^ sum ^ xtime(d ^ a);
    }
}

/* Section 5.3.3. The inverse's polynomial is that of MixColumns times 4x^2 + 5. */
static void unmix_columns(uint8_t *state) {
    for (uint8_t *column = state; column != state + AES_BLOCK_BYTES; column += 4) {
        const uint8_t even = xtime(xtime(column[0] ^ column[2]));
        const uint8_t odd = xtime(xtime(column[1] ^ column[3]));
        column[0] ^= even, column[1] ^= odd, column[2] ^= even, column[3] ^= odd;
    }
    mix_columns(state);
}

/* Section 5.1.4. */
static void add_round_key(uint8_t *state, const uint32_t *schedule, unsigned round) {
    const uint8_t *const key = (const uint8_t *)(schedule + 4 * round);
    for (unsigned i = 0; i < AES_BLOCK_BYTES; i++) state[i] ^= key[i];
}

/* Section 5.2, algorithm 2. */
void AES_EXPANSION(uint32_t schedule[AES_SCHEDULE_WORDS], const uint8_t *key) {
    uint8_t *const bytes = (uint8_t *)schedule;
    for (unsigned i = 0; i < 4 * AES_KEY_WORDS; i++) bytes[i] = key[i];

    const uint8_t *const last = key + 4 * (AES_KEY_WORDS - 1);
    uint8_t a = last[0], b = last[1], c = last[2], d = last[3]; /* w[i - 1] */
    uint8_t constant = 1;
    unsigned start = AES_KEY_WORDS; /* the next multiple of Nk, which spares a division */
    for (unsigned i = AES_KEY_WORDS; i < AES_SCHEDULE_WORDS; i++) {
        uint8_t *const word = bytes + 4 * i;
        const uint8_t *const earlier = word - 4 * AES_KEY_WORDS;
        if (i == start) {
            const uint8_t first = a;
            a = sbox[b] ^ constant, b = sbox[c], c = sbox[d], d = sbox[first];
            constant = xtime(constant);
            start += AES_KEY_WORDS;
        } else if (AES_KEY_WORDS > 6 && i % AES_KEY_WORDS == 4) {
            a = sbox[a], b = sbox[b], c = sbox[c], d = sbox[d];
        }
        a ^= earlier[0], b ^= earlier[1], c ^= earlier[2], d ^= earlier[3];
        word[0] = a, word[1] = b, word[2] = c, word[3] = d;
    }
}

/* Section 5.1, algorithm 1, and section 5.3, algorithm 3. */
void AES_CIPHER(const uint32_t schedule[AES_SCHEDULE_WORDS], aes_block *out, const aes_block *in) {
    uint8_t *const state = out->bytes;
    for (unsigned i = 0; i < AES_BLOCK_BYTES; i++) state[i] = in->bytes[i];
    add_round_key(state, schedule, AES_KEY_OF_ROUND(0));
    for (unsigned round = 1; round <= AES_ROUNDS; round++) {
        sub_bytes(state);
        shift_rows(state);
        if (!AES_INVERSE && round != AES_ROUNDS) mix_columns(state);
        add_round_key(state, schedule, AES_KEY_OF_ROUND(round));
        if (AES_INVERSE && round != AES_ROUNDS) unmix_columns(state);
    }
}
