/* A sponge on Keccak-f[1600] (FIPS 202, section 4) that takes its input in pieces, for algorithms
 * that are built on SHAKE. Buffers may have any alignment. */
#ifndef SPONGE_H
#define SPONGE_H

#include "keccak.h"

enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136 };

/* The byte after the message: the domain's bits, then the padding's first one bit. */
enum { SHAKE_SUFFIX = 0x1f, CSHAKE_SUFFIX = 0x04 };

#ifdef SPONGE_IN_UNIT
/* The state is XKeccak's, so sponge_start or keccak_permute ends the sponge before. After
 * sponge_finish, keccak_squeeze gives the output too. */
struct sponge {
    uint32_t rate; /* in bytes */
    uint32_t waiting, waiting_bits;
};
#else
struct sponge {
    _Alignas(uint64_t) uint32_t state[KECCAK_WORDS];
    uint32_t rate, position; /* in bytes */
};
#endif

void sponge_start(struct sponge *sponge, size_t rate);
void sponge_absorb(struct sponge *sponge, const void *bytes, size_t size);

/* Absorbs zeros up to the end of the block, unless it is at the start of one. */
void sponge_fill_block(struct sponge *sponge);

/* Ends the input. The last block is permuted only when output is asked for. */
void sponge_finish(struct sponge *sponge, uint8_t suffix);

/* Every `size` but the last must be a multiple of 8. */
void sponge_squeeze(struct sponge *sponge, void *out, size_t size);

#endif
