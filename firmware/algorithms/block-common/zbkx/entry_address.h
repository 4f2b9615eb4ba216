/* shifts/entry_address.h with Zbkx, which picks a middle byte in one instruction. */
#include "bytes.h"
#include "zbkx.h"

ALWAYS_INLINE const uint8_t *entry_address(const uint8_t *table, uint32_t word, unsigned byte,
                                           unsigned shift) {
    /* An index of 0xff gives a zero byte. */
    const uint32_t index = byte == 0   ? word & 0xff
                           : byte == 3 ? word >> 24
                                       : xperm8(word, 0xffffff00 | byte);
    return table + (index << shift);
}
