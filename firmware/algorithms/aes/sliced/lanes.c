/* The functions of aes_lanes.h. Word i of a state has bit i of every byte of every block.
 *
 * A group's column has that bit of two blocks. On RV64, a row has a second group for two more. */
#if (defined(__riscv_zbkb) || defined(__riscv_zbb)) && !defined(__clang__)
/* GCC would put off each gate to its use, past the rotations, and spill its inputs meanwhile. */
#pragma GCC optimize("no-tree-ter")
#endif

#include "slicing.h"

#include "aes_lanes.h"

typedef unsigned long plane;
enum { PLANES = 8, COLUMN_BITS = 2 };

#include "sliced_sbox.h"

#define sub_bytes sbox

ALWAYS_INLINE void times_x(plane out[PLANES], const plane in[PLANES]) {
    EACH(i, PLANES) out[i] = in[(i + 7) % PLANES];
    out[1] ^= in[7], out[3] ^= in[7], out[4] ^= in[7];
}

#include "fixsliced.h"

/* Between a state, and words of which 2c + b is column c of block b. */
ALWAYS_INLINE void transpose(plane words[PLANES]) {
    EACH(i, 4) EXCHANGE(words[i], words[i + 4], 4);
    EACH(i, 4) EXCHANGE(words[i + (i & 2)], words[i + (i & 2) + 2], 2);
    EACH(i, 4) EXCHANGE(words[2 * i], words[2 * i + 1], 1);
}

#if __riscv_xlen == 64
/* A column's bytes in every other byte of a word, and back. */
ALWAYS_INLINE plane spread(plane column) {
    column = (column | column << 16) & 0x0000ffff0000ffff;
    return (column | column << 8) & 0x00ff00ff00ff00ff;
}

ALWAYS_INLINE uint32_t gather(plane word) {
    word &= 0x00ff00ff00ff00ff;
    word = (word | word >> 8) & 0x0000ffff0000ffff;
    return (uint32_t)(word | word >> 16);
}
#else
ALWAYS_INLINE plane spread(plane column) { return column; }
ALWAYS_INLINE uint32_t gather(plane word) { return word; }
#endif

/* The plain words lie at the end of `keys`, where each is read before it is overwritten. */
void aes_expand_lane_keys(aes_lane_keys *keys, const uint8_t *key) {
    enum { FIRST_WORD = (AES_LANES - 1) * AES_SCHEDULE_WORDS };
    aes_expand_words(keys->words + FIRST_WORD, key);
    for (unsigned round = 0; round <= AES_ROUNDS; round++) {
        uint32_t columns[4];
        plane words[PLANES];
        skewed_round_key(columns, keys->words + FIRST_WORD, round);
        EACH(i, PLANES) {
            words[i] = spread(columns[i / 2]);
            if (AES_LANES == 4) words[i] |= words[i] << 8;
        }
        transpose(words);
        EACH(i, PLANES) keys->planes[PLANES * round + i] = words[i];
    }
}

void aes_encrypt_lanes(const aes_lane_keys *keys, aes_block out[AES_LANES],
                       const aes_block in[AES_LANES]) {
    plane state[PLANES];
    EACH(i, PLANES) {
        state[i] = 0;
        EACH(group, AES_LANES / 2) {
            state[i] |= spread(in[2 * group + i % 2].words[i / 2]) << 8 * group;
        }
    }
    transpose(state);
    all_rounds(state, keys->planes);
    transpose(state);
    EACH(lane, AES_LANES) {
        uint32_t columns[4];
        EACH(c, 4) columns[c] = gather(state[2 * c + lane % 2] >> 8 * (lane / 2));
        skew(columns, AES_ROUNDS);
        EACH(c, 4) out[lane].words[c] = columns[c];
    }
}

void aes_add_stream(uint8_t *out, const uint8_t *in, const aes_block *stream, size_t size) {
    if (((uintptr_t)in | (uintptr_t)out) % 4 == 0) {
        for (; size >= AES_BLOCK_BYTES; size -= AES_BLOCK_BYTES, stream++) {
            EACH(c, 4)((buffer_word *)out)[c] = ((const buffer_word *)in)[c] ^ stream->words[c];
            in += AES_BLOCK_BYTES, out += AES_BLOCK_BYTES;
        }
    }
    for (const uint8_t *from = (const uint8_t *)stream, *const end = in + size; in != end;) {
        *out++ = *in++ ^ *from++;
    }
}
