/* The functions of ghash.h, over a method that supplies:
 *   convert(word)           between a block's word and an element's, either way
 *   prepare(key, h, bytes)  as ghash_prepare, from an element
 *   times_h(key, x)         x H
 */

#include "tuning.h"

#include "byte_swap.h"
#include "ghash.h"
#include "ghash_method.h"

ALWAYS_INLINE ghash_element plus_block(ghash_element sum, const ghash_block *block) {
    EACH_WORD(i) sum.words[i] ^= convert(block->words[i]);
    return sum;
}

ALWAYS_INLINE void export(ghash_block *block, ghash_element element) {
    EACH_WORD(i) block->words[i] = convert(element.words[i]);
}

/* Takes 1 to 16 bytes, and fills the block with zeros. */
ALWAYS_INLINE void pad(ghash_block *block, const uint8_t *data, size_t size) {
    EACH_WORD(i) block->words[i] = 0;
    uint8_t *to = block->bytes;
    const uint8_t *const end = data + size;
    if ((uintptr_t)data % 4 == 0) {
        for (const uint8_t *const words_end = end - size % 4; data != words_end; data += 4) {
            *(buffer_word *)to = *(const buffer_word *)data;
            to += 4;
        }
    }
    while (data != end) *to++ = *data++;
}

/* A length in bits, as a big-endian number of 64 bits. */
ALWAYS_INLINE void put_length(ghash_word *words, size_t bytes) {
    if (GHASH_WORD_BITS == 32) *words++ = bytes >> 29 << 24;
    *words = swap_bytes(bytes << 3);
}

void ghash_prepare(ghash_key *key, const ghash_block *h, size_t bytes) {
    prepare(key, plus_block((ghash_element){0}, h), bytes);
}

/* One loop takes every block, so that the sum and the key stay in registers throughout. */
void ghash(const ghash_key *key, ghash_block *digest, const uint8_t *ad, size_t ad_size,
           const uint8_t *text, size_t text_size) {
    ghash_block lengths, buffer;
    put_length(lengths.words, ad_size);
    put_length(lengths.words + GHASH_WORDS / 2, text_size);

    ghash_element sum = {0};
    const uint8_t *data = ad;
    size_t left = ad_size;
    const ghash_block *block, *end;
    do {
        if (left == 0) data = text, left = text_size, text_size = 0;
        if (left >= GHASH_BLOCK_BYTES && (uintptr_t)data % sizeof(ghash_word) == 0) {
            block = (const ghash_block *)data, end = block + left / GHASH_BLOCK_BYTES;
            data = (const uint8_t *)end, left %= GHASH_BLOCK_BYTES;
        } else if (left != 0) {
            const size_t size = left < GHASH_BLOCK_BYTES ? left : GHASH_BLOCK_BYTES;
            pad(&buffer, data, size);
            block = &buffer, end = block + 1;
            data += size, left -= size;
        } else {
            block = &lengths, end = block + 1;
        }
        do {
            sum = times_h(key, plus_block(sum, block));
        } while (++block != end);
    } while (end != &lengths + 1);
    export(digest, sum);
}

void ghash_multiply(const ghash_key *key, ghash_element *sum, const ghash_block *block) {
    const ghash_element product = times_h(key, plus_block(*sum, block));
    EACH_WORD(i) sum->words[i] = product.words[i];
}

void ghash_import(ghash_element *element, const ghash_block *block) {
    *element = plus_block((ghash_element){0}, block);
}

void ghash_export(ghash_block *block, const ghash_element *element) { export(block, *element); }
