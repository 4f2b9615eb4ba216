/* shifts/entry_address.h with Zba. In a table of words, the lowest and the highest byte take one
 * instruction less, since one picks the byte and sh2add does the rest. */
#include "bytes.h"
#include "opaque.h"
#include "zba.h"

ALWAYS_INLINE const uint8_t *entry_address(const uint8_t *table, uint32_t word, unsigned byte,
                                           unsigned shift) {
    const uint32_t index = word >> 8 * byte & 0xff;
    if (shift == 2) return (const uint8_t *)sh2add(index, (uintptr_t)table);
    return OPAQUE(table + (index << shift));
}
