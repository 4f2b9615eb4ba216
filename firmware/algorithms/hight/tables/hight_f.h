/* F0 and F1 of both lanes, from tables. That gains only where an address takes one instruction. */
#include "look_up.h"

extern const uint8_t hight_f_tables[2][256];

typedef table_base f_context;

ALWAYS_INLINE f_context prepare_f(void) { return base_of(hight_f_tables); }

ALWAYS_INLINE uint32_t f(f_context tables, int which, uint32_t x) {
    return join_halves(byte_entry(tables, which, x, 0), byte_entry(tables, which, x, 2));
}
