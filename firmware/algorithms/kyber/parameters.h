/* The parameter sets (FIPS 203, table 2), for C and assembly. The manifest sets KYBER_K. */
#ifndef KYBER_PARAMETERS_H
#define KYBER_PARAMETERS_H

#define KYBER_Q 3329
#define KYBER_N 256
#define KYBER_ETA1 (KYBER_K == 2 ? 3 : 2)
#define KYBER_ETA2 2
#define KYBER_DU (KYBER_K == 4 ? 11 : 10)
#define KYBER_DV (KYBER_K == 4 ? 5 : 4)

#define SEED_BYTES 32
#define ENCODED_BYTES(bits) (KYBER_N / 8 * (bits))
#define VECTOR_BYTES (KYBER_K * ENCODED_BYTES(12))
#define EK_BYTES (VECTOR_BYTES + SEED_BYTES)
#define CIPHERTEXT_BYTES (KYBER_K * ENCODED_BYTES(KYBER_DU) + ENCODED_BYTES(KYBER_DV))

/* dk is the secret vector, ek, H(ek) and z. */
#define DK_EK_AT VECTOR_BYTES
#define DK_HASH_AT (DK_EK_AT + EK_BYTES)
#define DK_Z_AT (DK_HASH_AT + SEED_BYTES)

/* A group of eight 12-bit values fills three words. */
#define GROUP_VALUES 8
#define GROUP_WORDS 3

/* A word holds two coefficients, its lanes. This one has `x` in both. */
#define IN_BOTH_LANES(x) (0x10001 * (x))

#endif
