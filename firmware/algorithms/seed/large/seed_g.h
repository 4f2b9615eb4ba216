/* G from the four tables SS0 to SS3 (RFC 4269 section 2.2). */
#include "seed_sboxes.h"

/* Byte j of table i is the S-box under the mask m[(i + j) % 4], with m = fc, f3, cf, 3f. */
#define SS0(s) (s * 0x01010101u & 0x3fcff3fc),
#define SS1(s) (s * 0x01010101u & 0xfc3fcff3),
#define SS2(s) (s * 0x01010101u & 0xf3fc3fcf),
#define SS3(s) (s * 0x01010101u & 0xcff3fc3f),

static const uint32_t seed_tables[4][256] = {{S0(SS0)}, {S1(SS1)}, {S0(SS2)}, {S1(SS3)}};

ALWAYS_INLINE uint32_t g(table_base tables, uint32_t x) {
    return word_entry(tables, 0, x, 0) ^ word_entry(tables, 1, x, 1) ^ word_entry(tables, 2, x, 2) ^
           word_entry(tables, 3, x, 3);
}
