/* The symmetric functions (FIPS 203, section 4.1). Buffers are word-aligned.
 *
 * A family's symmetric_state.h supplies:
 *   struct seed      what can be worked out once for all the streams of one seed
 *   struct xof       a stream of the XOF
 *   XOF_UNIT_BYTES   the XOF is squeezed in multiples of this, a multiple of 4
 *   XOF_MOST_BYTES   the most that one call squeezes
 * or, in place of the last two and of symmetric_xof_squeeze, for sampling with no buffer:
 *   XOF_READ_GROUPS  how many groups of three words its inline symmetric_xof_read gives */
#ifndef KYBER_SYMMETRIC_H
#define KYBER_SYMMETRIC_H

#include "bytes.h"
#include "parameters.h"
#include "symmetric_state.h"

/* `size` is a multiple of 32. */
void symmetric_h(uint8_t out[SEED_BYTES], const uint8_t *in, size_t size);

/* `size` is 32 or 64, or in ML-KEM 33. `out` may be `in`. */
void symmetric_g(uint8_t out[2 * SEED_BYTES], const uint8_t *in, size_t size);

/* Kyber's KDF, of 64 bytes. */
void symmetric_kdf(uint8_t out[SEED_BYTES], const uint8_t in[2 * SEED_BYTES]);

/* ML-KEM's J, which only the Keccak family has. */
void symmetric_j(uint8_t out[SEED_BYTES], const uint8_t z[SEED_BYTES], const uint8_t *ciphertext);

/* The bytes must outlive the seed, and the seed its streams. */
void symmetric_prepare(struct seed *seed, const uint8_t bytes[SEED_BYTES]);

/* `size` is 128 or 192. Here and for the XOF, `out` is aligned to 8 bytes. */
void symmetric_prf(uint32_t *out, size_t size, const struct seed *seed, unsigned nonce);

/* `indices` is the two bytes that follow the seed, the first one lowest. */
void symmetric_xof_start(struct xof *xof, const struct seed *seed, unsigned indices);
void symmetric_xof_squeeze(struct xof *xof, uint32_t *out, size_t size);

#endif
