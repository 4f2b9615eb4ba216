/* 256 fields, lowest bit first. Thirty-two of them fill whole words, and are unrolled, so that
 * every shift is a constant. The words may be misaligned, so a core that traps on those moves
 * bytes. */
#ifdef ALIGNED_ACCESS_ONLY
#include "../compact/fields.h"
#elif !defined(MLDSA_FIELDS_H)
#define MLDSA_FIELDS_H

#include "poly.h"

ALWAYS_INLINE void pack_fields(uint8_t *bytes, poly *p, unsigned bits, uint32_t give(int32_t *)) {
    buffer_word *words = (buffer_word *)bytes;
    UNROLLED(1)
    for (int32_t *c = p->at; c != p->at + N; c += 32, words += bits) {
        uint32_t word = 0;
        UNROLLED(32)
        for (unsigned i = 0; i < 32; i++) {
            const unsigned shift = i * bits % 32;
            const uint32_t field = give(c + i);
            word |= field << shift;
            if (shift + bits < 32) continue;
            words[i * bits / 32] = word;
            word = shift + bits > 32 ? field >> (32 - shift) : 0;
        }
    }
}

ALWAYS_INLINE void unpack_fields(poly *p, const uint8_t *bytes, unsigned bits,
                                 void take(int32_t *, int32_t)) {
    const buffer_word *words = (const buffer_word *)bytes;
    UNROLLED(1)
    for (int32_t *c = p->at; c != p->at + N; c += 32, words += bits) {
        uint32_t word = 0;
        UNROLLED(32)
        for (unsigned i = 0; i < 32; i++) {
            const unsigned shift = i * bits % 32;
            if (shift == 0) word = words[i * bits / 32];
            uint32_t field = word >> shift;
            if (shift + bits > 32) {
                word = words[i * bits / 32 + 1];
                field |= word << (32 - shift);
            }
            take(c + i, field & ((1u << bits) - 1));
        }
    }
}

#endif
