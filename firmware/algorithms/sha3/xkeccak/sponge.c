/* sponge.h, with the state in the unit. Only the bytes of an unfinished word wait in memory. */
#include "sponge.h"
#include "transfer.h"

void sponge_start(struct sponge *sponge, size_t rate) {
    keccak_init(XKECCAK_MODE(rate, 0));
    sponge->rate = rate;
    sponge->waiting = sponge->waiting_bits = 0;
}

void sponge_absorb(struct sponge *sponge, const void *bytes, size_t size) {
    const uint8_t *in = bytes;
    uint32_t bits = sponge->waiting_bits;
    if (bits != 0) {
        uint32_t word = sponge->waiting;
        for (; bits != 32; bits += 8, size--) {
            if (size == 0) {
                sponge->waiting = word, sponge->waiting_bits = bits;
                return;
            }
            word |= (uint32_t)*in++ << bits;
        }
        keccak_absorb(word);
    }
    sponge->waiting_bits = size % 4 * 8;
    sponge->waiting = absorb_bytes(in, size, 0);
}

void sponge_fill_block(struct sponge *sponge) {
    if (sponge->waiting_bits != 0) keccak_absorb(sponge->waiting);
    sponge->waiting = sponge->waiting_bits = 0;
    if (keccak_tell() & XKECCAK_POSITION) keccak_run();
}

void sponge_finish(struct sponge *sponge, uint8_t suffix) {
    keccak_absorb(sponge->waiting | (uint32_t)suffix << sponge->waiting_bits);
    keccak_pad(sponge->rate);
}

void sponge_squeeze(struct sponge *sponge, void *out, size_t size) {
    (void)sponge;
    squeeze_bytes(out, size);
}
