/* shifts/entry_address.h in one instruction. */
#include "bytes.h"
#include "xsboxaddr.h"

ALWAYS_INLINE const uint8_t *entry_address(const uint8_t *table, uint32_t word, unsigned byte,
                                           unsigned shift) {
    return sboxaddr(word, table, byte, shift);
}
