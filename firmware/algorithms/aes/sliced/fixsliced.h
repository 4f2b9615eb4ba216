/* The linear steps of fixsliced AES (Adomnicai and Peyrin, "Fixslicing AES-like ciphers", 2021).
 *
 * No round does ShiftRows. So after n rounds, what belongs in column c of row r lies in column
 * c + n r, and MixColumns and the round keys follow it there. That repeats every four rounds.
 *
 * A word has the four rows in its quarters, row 0 lowest. A row is made of groups of four columns.
 * The source that includes this header first defines:
 *   plane                   the type of a word
 *   PLANES, COLUMN_BITS     the words in a state, and the bits in a group's column
 *   times_x(out, in)        a state's product with x in GF(2^8)
 *   sub_bytes(state)        without its constant, or the inverse if AES_INVERSE
 */
#ifndef FIXSLICED_H
#define FIXSLICED_H

enum { PLANE_BITS = 8 * sizeof(plane), ROW_BITS = PLANE_BITS / 4, GROUP_BITS = 4 * COLUMN_BITS };

ALWAYS_INLINE plane rotate_plane(plane x, unsigned n) {
#if HAS_ROTATIONS
    if (PLANE_BITS == __riscv_xlen) return ror(x, n);
#endif
    return x >> n | x << (PLANE_BITS - n);
}

/* Gives each place the bit that lies one or two rows below it, and so many columns to its right. */
ALWAYS_INLINE plane neighbours(plane x, unsigned rows, unsigned columns) {
    const unsigned down = ROW_BITS * rows, right = COLUMN_BITS * (columns % 4);
    if (right == 0) return rotate_plane(x, down);
    const plane wrapping = x & ~(plane)0 / ((1u << GROUP_BITS) - 1) * ((1u << right) - 1);
    plane others = x ^ wrapping;
    /* GCC would make that an AND with a second mask, for which no register is left. */
    __asm__("" : "+r"(others));
#if HAS_ROTATIONS
    if (PLANE_BITS == __riscv_xlen) {
        return ror(others, down + right) | ror(wrapping, down + right - GROUP_BITS);
    }
#endif
    return rotate_plane(others >> right | wrapping << (GROUP_BITS - right), down);
}

/* FIPS 197 section 5.1.3, with 2a + 3b + c + d written as 2(a + b) + b + (c + d). */
ALWAYS_INLINE void mix_columns(plane state[PLANES], unsigned round) {
    plane sums[PLANES], doubled[PLANES];
    EACH(i, PLANES) {
        const plane below = neighbours(state[i], 1, round);
        sums[i] = state[i] ^ below;
        state[i] = below ^ neighbours(sums[i], 2, 2 * round);
    }
    times_x(doubled, sums);
    EACH(i, PLANES) state[i] ^= doubled[i];
}

/* Section 5.3.3. The inverse's polynomial is that of MixColumns times 4x^2 + 5. */
ALWAYS_INLINE void unmix_columns(plane state[PLANES], unsigned round) {
    plane sums[PLANES], doubled[PLANES];
    EACH(i, PLANES) sums[i] = state[i] ^ neighbours(state[i], 2, 2 * round);
    times_x(doubled, sums);
    times_x(sums, doubled);
    EACH(i, PLANES) state[i] ^= sums[i];
    mix_columns(state, round);
}

ALWAYS_INLINE void add_round_key(plane state[PLANES], const plane *key) {
    EACH(i, PLANES) state[i] ^= key[i];
}

/* All that follows the S-box in the n-th round of either direction. */
ALWAYS_INLINE void linear_steps(plane state[PLANES], const plane *key, unsigned n) {
    if (!AES_INVERSE) mix_columns(state, n);
    add_round_key(state, key);
    if (AES_INVERSE) unmix_columns(state, AES_ROUNDS - n);
}

/* Section 5.1, or section 5.3 if AES_INVERSE, with four rounds in each pass. */
ALWAYS_INLINE void all_rounds(plane state[PLANES], const plane *schedule) {
    enum { NEXT = AES_INVERSE ? -PLANES : PLANES, LAST = (AES_ROUNDS - 1) % 4 + 1 };
    const plane *key = schedule + PLANES * AES_KEY_OF_ROUND(0);
    const plane *const last_pass = schedule + PLANES * AES_KEY_OF_ROUND(AES_ROUNDS - LAST);
    add_round_key(state, key);
    for (;; key += 4 * NEXT) {
        sub_bytes(state);
        linear_steps(state, key + NEXT, 1);
        sub_bytes(state);
        if (LAST == 2 && key == last_pass) break;
        linear_steps(state, key + 2 * NEXT, 2);
        sub_bytes(state);
        linear_steps(state, key + 3 * NEXT, 3);
        sub_bytes(state);
        if (LAST == 4 && key == last_pass) break;
        linear_steps(state, key + 4 * NEXT, 4);
    }
    add_round_key(state, key + LAST * NEXT);
}

/* Moves the bytes of four columns to where they lie after so many rounds. For an even number of
 * rounds, it also moves them back. */
ALWAYS_INLINE void skew(uint32_t columns[4], unsigned rounds) {
    const uint32_t odd_rows = 0xff00ff00, lower_rows = 0xffff0000;
    uint32_t two_away = rounds & 2 ? odd_rows : 0;
    if (rounds & 1) {
        aes_swap(&columns[2], &columns[3], odd_rows);
        aes_swap(&columns[1], &columns[2], odd_rows);
        aes_swap(&columns[0], &columns[1], odd_rows);
        two_away ^= lower_rows;
    }
    aes_swap(&columns[0], &columns[2], two_away);
    aes_swap(&columns[1], &columns[3], two_away);
}

/* The columns of a round key as the rounds add it, from the words of section 5.2. */
ALWAYS_INLINE void skewed_round_key(uint32_t columns[4], const buffer_word *words, unsigned round) {
    const uint32_t constant = round == 0 ? 0 : SBOX_CONSTANT;
    EACH(c, 4) columns[c] = words[4 * round + c] ^ constant;
    skew(columns, round);
}

#endif
