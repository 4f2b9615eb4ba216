/* The matrix is never stored, and of the vectors only the one that it multiplies. */
#include "pke.h"

#include "sample.h"

#define compress_u (KYBER_DU == 11 ? poly_compress_11 : poly_compress_10)
#define compress_v (KYBER_DV == 5 ? poly_compress_5 : poly_compress_4)
#define decompress_u (KYBER_DU == 11 ? poly_decompress_11 : poly_decompress_10)
#define decompress_v (KYBER_DV == 5 ? poly_decompress_5 : poly_decompress_4)

/* An inner product. Once `sum` is complete, `row` is free for other uses. */
struct product {
    poly sum;
    poly row[POLY_TERMS];
    uint32_t spill[SAMPLE_SPILL_WORDS];
    poly vector[KYBER_K];
};

/* Takes entry j of the row, which lies at j mod POLY_TERMS. The sum ends below 2q for each call of
 * poly_multiply. */
ALWAYS_INLINE void take_entry(struct product *p, unsigned j) {
    if ((j + 1) % POLY_TERMS != 0) return;
    const unsigned first = j + 1 - POLY_TERMS;
    poly_multiply(first ? p->row : &p->sum, p->row, p->vector + first, POLY_TERMS);
    if (first) poly_add(&p->sum, p->row);
}

/* Entry (i, j) of the matrix comes from the bytes j and i. */
enum { COLUMN_STEP = 1, ROW_STEP = 256 };

ALWAYS_INLINE void times_matrix(struct product *p, const struct seed *rho, unsigned indices,
                                unsigned step) {
    for (unsigned j = 0; j < KYBER_K; j++, indices += step) {
        sample_matrix_entry(&p->row[j % POLY_TERMS], rho, indices);
        take_entry(p, j);
    }
}

static void pke_times_key(struct product *p, const uint8_t *key) {
    for (unsigned j = 0; j < KYBER_K; j++, key += ENCODED_BYTES(12)) {
        poly_decode(&p->row[j % POLY_TERMS], key);
        take_entry(p, j);
    }
}

static void pke_noise_in_ntt(poly *p, const struct seed *seed, unsigned nonce) {
    sample_noise(p, KYBER_ETA1, seed, nonce);
    poly_ntt(p);
}

/* Algorithm 13. A coefficient of t stays below 2q + 16q, or 8q + 9q. */
void pke_keygen(uint8_t *ek, uint8_t *dk, const uint8_t seeds[2 * SEED_BYTES]) {
    struct product p;
    struct seed rho, sigma;
    sample_matrix_prepare(&rho, seeds);
    symmetric_prepare(&sigma, seeds + SEED_BYTES);
    for (unsigned i = 0; i < KYBER_K; i++, dk += ENCODED_BYTES(12)) {
        pke_noise_in_ntt(&p.vector[i], &sigma, i);
        poly_encode(dk, &p.vector[i]);
    }
    for (unsigned i = 0; i < KYBER_K; i++, ek += ENCODED_BYTES(12)) {
        times_matrix(&p, &rho, i * ROW_STEP, COLUMN_STEP);
        pke_noise_in_ntt(p.row, &sigma, KYBER_K + i);
        poly_add(&p.sum, p.row);
        poly_encode(ek, &p.sum);
    }
    memcpy(ek, seeds, SEED_BYTES);
}

uint32_t pke_difference(const uint8_t *a, const uint8_t *b, size_t size) {
    const buffer_word *x = (const buffer_word *)a, *y = (const buffer_word *)b;
    uint32_t difference = 0;
    do {
        difference |= (x[0] ^ y[0]) | (x[1] ^ y[1]);
        x += 2, y += 2;
    } while (x != (const buffer_word *)(a + size));
    return difference;
}

/* Algorithm 14. The first k passes make u, and the last v, which stays below 4q + 2q + q. */
uint32_t pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *ek,
                     const uint8_t message[SEED_BYTES], const uint8_t coins[SEED_BYTES]) {
    struct product p;
    struct seed rho, noise;
    sample_matrix_prepare(&rho, ek + VECTOR_BYTES);
    symmetric_prepare(&noise, coins);
    for (unsigned i = 0; i < KYBER_K; i++) pke_noise_in_ntt(&p.vector[i], &noise, i);

    uint32_t difference = 0;
    for (unsigned i = 0; i <= KYBER_K; i++) {
        if (i < KYBER_K) {
            times_matrix(&p, &rho, i * COLUMN_STEP, ROW_STEP);
        } else {
            pke_times_key(&p, ek);
        }
        poly_inverse_ntt(&p.sum);
        sample_noise(p.row, KYBER_ETA2, &noise, KYBER_K + i);
        poly_add(&p.sum, p.row);

        const size_t at = i * ENCODED_BYTES(KYBER_DU);
        uint8_t *const piece = out ? out + at : (uint8_t *)p.row;
        size_t size = ENCODED_BYTES(KYBER_DU);
        if (i < KYBER_K) {
            compress_u(piece, &p.sum);
        } else {
            poly_decompress_1(p.row, message);
            poly_add(&p.sum, p.row);
            compress_v(piece, &p.sum);
            size = ENCODED_BYTES(KYBER_DV);
        }
        if (!out) difference |= pke_difference(piece, expected + at, size);
    }
    return difference;
}

/* Algorithm 15. */
void pke_decrypt(uint8_t message[SEED_BYTES], const uint8_t *dk, const uint8_t *ciphertext) {
    struct product p;
    for (unsigned i = 0; i < KYBER_K; i++, ciphertext += ENCODED_BYTES(KYBER_DU)) {
        decompress_u(&p.vector[i], ciphertext);
        poly_ntt(&p.vector[i]);
    }
    pke_times_key(&p, dk);
    poly_inverse_ntt(&p.sum);
    decompress_v(p.row, ciphertext);
    poly_subtract(p.row, &p.sum);
    poly_compress_1(message, p.row);
}
