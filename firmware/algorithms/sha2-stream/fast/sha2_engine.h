/* How the fast code on RV32 moves words of message. */
#include "byte_swap.h"
#include "sha2_stream.h"
#include "sha2_word.h"
#include "unaligned.h"

#define ENGINE_READS_BYTES

/* Compresses one or more whole blocks into the state. */
void sha2_compress_bytes(struct sha2 *hash, const uint8_t *blocks, const uint8_t *end);

ALWAYS_INLINE uint32_t read32(const uint8_t *p) { return swap_bytes32(load_any_word(p)); }
ALWAYS_INLINE void write32(uint8_t *p, uint32_t x) { store_any_word(p, swap_bytes32(x)); }

#if SHA2_WORD_BITS == 32
ALWAYS_INLINE word read_word(const uint8_t *p) { return read32(p); }
ALWAYS_INLINE void write_word(uint8_t *p, word x) { write32(p, x); }
#else
ALWAYS_INLINE word read_word(const uint8_t *p) { return join(read32(p), read32(p + 4)); }
ALWAYS_INLINE void write_word(uint8_t *p, word x) {
    write32(p, high(x));
    write32(p + 4, low(x));
}
#endif
