/* One pass of the key schedule as straight-line code, with the state in registers. */
#include "key_steps.h"

#define S(box, byte) word_entry(boxes, box - 5, state[byte / 4], 3 - byte % 4)
#define SUM(a, b, c, d, box, e) (S(5, a) ^ S(6, b) ^ S(7, c) ^ S(8, d) ^ S(box, e))
#define LINE(to, from, ...) state[to / 4] = state[from / 4] ^ SUM(__VA_ARGS__);
#define SUBKEY(...) *subkeys++ = SUM(__VA_ARGS__);

ALWAYS_INLINE void key_pass(table_base boxes, uint32_t state[8], uint32_t *subkeys) {
    KEY_PASS(LINE, SUBKEY)
}
