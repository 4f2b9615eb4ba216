/* CCM (NIST SP 800-38C) over any variant of AES, in one pass over the message. */
#include <stdbool.h>

#include "aead.h"
#include "aes.h"
#include "bytes.h"

struct ccm {
    aes_block mac, counter, stream;
    aes_block tag_mask; /* S0 */
    _Alignas(aes_block) uint32_t schedule[AES_SCHEDULE_WORDS];
};

/* XORs the lowest bytes of `value` in, big-endian, with the last one just before `end`. */
ALWAYS_INLINE void xor_big_endian(uint8_t *end, size_t value) {
    for (; value != 0; value >>= 8) *--end ^= (uint8_t)value;
}

/* Appendix A.2.2: the length of the associated data, the data, and zeros to fill the block. */
ALWAYS_INLINE void absorb_associated_data(struct ccm *ccm, const uint8_t *ad, size_t size) {
    uint8_t *mac = ccm->mac.bytes + 2;
    if (size >= 0xff00) {
        ccm->mac.words[0] ^= 0xfeff; /* the bytes ff fe announce a 32-bit length */
        mac += 4;
    }
    xor_big_endian(mac, size);
    const uint8_t *const end = ad + size;
    do {
        const size_t room = (size_t)(ccm->mac.bytes + AES_BLOCK_BYTES - mac);
        const uint8_t *const stop = (size_t)(end - ad) < room ? end : ad + room;
        do {
            *mac++ ^= *ad++;
        } while (ad != stop);
        aes_encrypt(ccm->schedule, &ccm->mac, &ccm->mac);
        mac = ccm->mac.bytes;
    } while (ad != end);
}

/* Expands the key, and takes the MAC up to the first block of the message. */
ALWAYS_INLINE void begin(struct ccm *ccm, const struct aead_parameters *p, size_t size) {
    aes_expand_key(ccm->schedule, p->key);

    /* Appendix A.3: counter block 0 is q - 1, the nonce, and q zero bytes. */
    ccm->counter.words[0] = (uint32_t)(14 - p->nonce_size);
    ccm->counter.words[2] = ccm->counter.words[3] = 0;
    const uint8_t *nonce = p->nonce, *const nonce_end = nonce + p->nonce_size;
    uint8_t *to = ccm->counter.bytes;
    do {
        *++to = *nonce++;
    } while (nonce != nonce_end);
    aes_encrypt(ccm->schedule, &ccm->tag_mask, &ccm->counter);

    /* Appendix A.2.1: B0 is the same with two more flags, and the message's length. */
    ccm->mac.words[0] = ccm->counter.words[0] | (p->ad_size != 0) << 6 | (p->tag_size - 2) << 2;
    ccm->mac.words[1] = ccm->counter.words[1];
    ccm->mac.words[2] = ccm->counter.words[2];
    ccm->mac.words[3] = ccm->counter.words[3];
    xor_big_endian(ccm->mac.bytes + AES_BLOCK_BYTES, size);
    aes_encrypt(ccm->schedule, &ccm->mac, &ccm->mac);

    if (p->ad_size != 0) absorb_associated_data(ccm, p->ad, p->ad_size);
}

/* Ciphers word or byte i of a block, and adds its plaintext to the MAC. */
#define CIPHER(type, unit, i)                                                                      \
    do {                                                                                           \
        const type before = ((const type *)in)[i], after = before ^ ccm->stream.unit[i];           \
        ccm->mac.unit[i] ^= decrypting ? after : before;                                           \
        ((type *)out)[i] = after;                                                                  \
    } while (0)

ALWAYS_INLINE void cipher_message(struct ccm *ccm, uint8_t *out, const uint8_t *in, size_t size,
                                  bool decrypting) {
    const bool aligned = ((uintptr_t)in | (uintptr_t)out) % 4 == 0;
    while (size != 0) {
        /* The length fits in q bytes, so the carry never reaches the nonce. */
        for (uint8_t *digit = ccm->counter.bytes + AES_BLOCK_BYTES - 1; ++*digit == 0;) digit--;
        aes_encrypt(ccm->schedule, &ccm->stream, &ccm->counter);

        const size_t count = size < AES_BLOCK_BYTES ? size : AES_BLOCK_BYTES;
        if (aligned && count == AES_BLOCK_BYTES) {
            CIPHER(buffer_word, words, 0);
            CIPHER(buffer_word, words, 1);
            CIPHER(buffer_word, words, 2);
            CIPHER(buffer_word, words, 3);
        } else {
            for (size_t i = 0; i != count; i++) CIPHER(uint8_t, bytes, i);
        }
        aes_encrypt(ccm->schedule, &ccm->mac, &ccm->mac);
        in += count, out += count, size -= count;
    }
}

/* Section 6.1. */
void aead_encrypt(const struct aead_parameters *parameters, uint8_t *ciphertext,
                  const uint8_t *plaintext, size_t size, uint8_t *tag) {
    struct ccm ccm;
    begin(&ccm, parameters, size);
    cipher_message(&ccm, ciphertext, plaintext, size, false);
    size_t i = parameters->tag_size;
    do {
        i--;
        tag[i] = ccm.mac.bytes[i] ^ ccm.tag_mask.bytes[i];
    } while (i != 0);
}

/* Section 6.2. The comparison takes the same time wherever the tags differ. */
int aead_decrypt(const struct aead_parameters *parameters, uint8_t *plaintext,
                 const uint8_t *ciphertext, size_t size, const uint8_t *tag) {
    struct ccm ccm;
    begin(&ccm, parameters, size);
    cipher_message(&ccm, plaintext, ciphertext, size, true);
    unsigned difference = 0;
    size_t i = parameters->tag_size;
    do {
        i--;
        difference |= tag[i] ^ ccm.mac.bytes[i] ^ ccm.tag_mask.bytes[i];
    } while (i != 0);
    if (difference == 0) return 0;
    while (size != 0) plaintext[--size] = 0;
    return -1;
}
