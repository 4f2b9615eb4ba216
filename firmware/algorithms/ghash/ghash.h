/* GHASH (NIST SP 800-38D section 6.4), for either register width.
 *
 * A variant defines GHASH_KEY_BYTES, and supplies the field's arithmetic in ghash_method.h. */
#ifndef GHASH_H
#define GHASH_H

#include <stddef.h>
#include <stdint.h>

typedef unsigned long __attribute__((may_alias)) ghash_word;

enum {
    GHASH_BLOCK_BYTES = 16,
    GHASH_WORD_BITS = 8 * sizeof(ghash_word),
    GHASH_WORDS = GHASH_BLOCK_BYTES / sizeof(ghash_word),
};

/* A loop that is unrolled at -Os too, so that the arrays it indexes can lie in registers. */
#define UNROLLED _Pragma("GCC unroll 16")
#define EACH_WORD(i) UNROLLED for (unsigned i = 0; i != GHASH_WORDS; i++)

/* Has a sum worked out here. GCC would gather all its terms first, and run out of registers. */
#define SETTLE(word) __asm__ volatile("" : : "r"(word))

/* Sixteen bytes in the standard's order. */
typedef union {
    ghash_word words[GHASH_WORDS];
    uint32_t quarters[4];
    uint8_t bytes[GHASH_BLOCK_BYTES];
} __attribute__((may_alias)) ghash_block;

/* An element of the field. Word 0 has the lowest powers of x; a method picks the order of bits. */
typedef struct {
    ghash_word words[GHASH_WORDS];
} ghash_element;

/* All that a method derives from H alone. */
typedef union {
    ghash_element elements[GHASH_KEY_BYTES / GHASH_BLOCK_BYTES];
    ghash_word words[GHASH_KEY_BYTES / sizeof(ghash_word)];
} ghash_key;

/* About `bytes` will be hashed, by which a method may choose the size of its table. */
void ghash_prepare(ghash_key *key, const ghash_block *h, size_t bytes);

/* Hashes `ad` and `text`, each padded to whole blocks, and then their lengths: the block S of
 * section 7.1. Both may have any alignment. */
void ghash(const ghash_key *key, ghash_block *digest, const uint8_t *ad, size_t ad_size,
           const uint8_t *text, size_t text_size);

/* One step on its own: sum = (sum + block) H. */
void ghash_multiply(const ghash_key *key, ghash_element *sum, const ghash_block *block);
void ghash_import(ghash_element *element, const ghash_block *block);
void ghash_export(ghash_block *block, const ghash_element *element);

#endif
