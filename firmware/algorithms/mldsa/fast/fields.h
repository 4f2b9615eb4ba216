/* 256 fields, lowest bit first. Thirty-two of them fill whole words, and are unrolled, so that
 * every shift is a constant. The words may be misaligned, so a core that traps on those moves
 * bytes. */
#ifdef ALIGNED_ACCESS_ONLY
#include "../compact/fields.h"
#elif !defined(MLDSA_FIELDS_H)
#define MLDSA_FIELDS_H

#include "poly.h"

#define FIELDS_BY_INDEX 1

/* These two take the 32 fields of `words` in order. `word` holds the one that is partly done. */
ALWAYS_INLINE void put_field(buffer_word *words, uint32_t *word, unsigned bits, unsigned i,
                             uint32_t field) {
    const unsigned shift = i * bits % 32;
    *word |= field << shift;
    if (shift + bits < 32) return;
    words[i * bits / 32] = *word;
    *word = shift + bits > 32 ? field >> (32 - shift) : 0;
}

ALWAYS_INLINE uint32_t get_field(const buffer_word *words, uint32_t *word, unsigned bits,
                                 unsigned i) {
    const unsigned shift = i * bits % 32;
    if (shift == 0) *word = words[i * bits / 32];
    uint32_t field = *word >> shift;
    if (shift + bits > 32) {
        *word = words[i * bits / 32 + 1];
        field |= *word << (32 - shift);
    }
    return field & ((1u << bits) - 1);
}

ALWAYS_INLINE void pack_fields(uint8_t *bytes, poly *p, unsigned bits, uint32_t give(int32_t *)) {
    buffer_word *words = (buffer_word *)bytes;
    UNROLLED(1)
    for (int32_t *c = p->at; c != p->at + N; c += 32, words += bits) {
        uint32_t word = 0;
        UNROLLED(32)
        for (unsigned i = 0; i < 32; i++) put_field(words, &word, bits, i, give(c + i));
    }
}

ALWAYS_INLINE void unpack_fields(poly *p, const uint8_t *bytes, unsigned bits,
                                 void take(int32_t *, int32_t)) {
    const buffer_word *words = (const buffer_word *)bytes;
    UNROLLED(1)
    for (int32_t *c = p->at; c != p->at + N; c += 32, words += bits) {
        uint32_t word = 0;
        UNROLLED(32)
        for (unsigned i = 0; i < 32; i++) take(c + i, get_field(words, &word, bits, i));
    }
}

#endif
