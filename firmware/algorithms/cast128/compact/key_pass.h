/* One pass of the key schedule, from a table of its lines. */
#include "key_steps.h"

/* Each field is an offset in bytes into the state, but for `box`, which counts from S5. */
struct key_line {
    uint8_t to, from, bytes[5], box;
};

/* The state is big-endian words in a little-endian memory. */
#define LINE(to, from, a, b, c, d, box, e) {to, from, {a ^ 3, b ^ 3, c ^ 3, d ^ 3, e ^ 3}, box - 5},
#define SUBKEY(...) LINE(0, 0, __VA_ARGS__)

static const struct key_line key_lines[32] = {KEY_PASS(LINE, SUBKEY)};

ALWAYS_INLINE void key_pass(table_base boxes, uint32_t state[8], uint32_t *subkeys) {
    uint8_t *const bytes = (uint8_t *)state;
    for (const struct key_line *line = key_lines; line != key_lines + 32; line++) {
        const table_base fifth = {boxes.middle + 1024 * line->box};
        uint32_t sum = word_entry(fifth, 0, bytes[line->bytes[4]], 0);
#pragma GCC unroll 4
        for (int i = 0; i != 4; i++) sum ^= word_entry(boxes, i, bytes[line->bytes[i]], 0);
        if (line->to == line->from) {
            *subkeys++ = sum;
        } else {
            *(buffer_word *)(bytes + line->to) = *(buffer_word *)(bytes + line->from) ^ sum;
        }
    }
}
