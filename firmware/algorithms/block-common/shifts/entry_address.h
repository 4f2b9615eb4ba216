/* table + (byte number `byte` of word << shift), in base instructions. Byte 0 is the lowest. */
#include "bytes.h"
#include "opaque.h"

ALWAYS_INLINE const uint8_t *entry_address(const uint8_t *table, uint32_t word, unsigned byte,
                                           unsigned shift) {
    const uint32_t moved = byte == 0 ? word << shift : word >> (8 * byte - shift);
    return OPAQUE(table + (moved & 0xffu << shift));
}
