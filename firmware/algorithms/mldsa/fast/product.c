#include "tuning.h"

#include "coding.h"
#include "product.h"
#include "sample.h"

/* Six words are eight candidates. One in a thousand is rejected, so all are stored, and only then
 * looked at. */
ALWAYS_INLINE int32_t *take_candidates(int32_t *out, const uint32_t words[6]) {
    uint32_t rejected = 0;
    UNROLLED(8)
    for (size_t i = 0; i < 8; i++) {
        const unsigned shift = 24 * i % 32;
        uint32_t candidate = words[24 * i / 32] >> shift;
        if (shift > 8) candidate |= words[24 * i / 32 + 1] << (32 - shift);
        candidate &= (1 << 23) - 1;
        out[i] = candidate;
        rejected |= Q - 1 - candidate;
    }
    if (__builtin_expect((int32_t)rejected >= 0, 1)) return out + 8;
    const int32_t *const candidates = out;
    UNROLLED(1)
    for (size_t i = 0; i < 8; i++) {
        if (candidates[i] < Q) *out++ = candidates[i];
    }
    return out;
}

/* Algorithm 30, from the state itself. */
static void sample_matrix_entry(int32_t *out, struct sponge *sponge) {
    const int32_t *const end = out + N;
    uint32_t words[6];
#ifdef SPONGE_IN_UNIT
    (void)sponge;
    do {
        UNROLLED(6)
        for (size_t i = 0; i < 6; i++) words[i] = keccak_squeeze();
        out = take_candidates(out, words);
    } while (out < end);
#else
    for (uint32_t *const state = sponge->state;;) {
        keccak_permute(state);
        for (const uint32_t *lanes = state; lanes != state + SHAKE128_RATE / 4; lanes += 6) {
            UNROLLED(3)
            for (size_t i = 0; i < 3; i++) {
                const uint64_t lane = keccak_get_lane(lanes, i);
                words[2 * i] = (uint32_t)lane, words[2 * i + 1] = (uint32_t)(lane >> 32);
            }
            out = take_candidates(out, words);
            if (out >= end) return;
        }
    }
#endif
}

void sample_matrix_row(poly *entries, const uint8_t rho[SEED_BYTES], size_t row) {
    for (size_t column = 0; column < L; column++) {
        struct sponge sponge;
        start_matrix_stream(&sponge, rho, row, column);
        sample_matrix_entry((int32_t *)(entries + column), &sponge);
        check_poly_bounds(&entries[column], -1, Q);
    }
}

/* At most 7 * q * NTT_BOUND + NTT_BOUND^2, which is under a third of what the reduction takes. The
 * first L of `a` are entries of the matrix, and any other is a result of poly_ntt. */
ALWAYS_INLINE void multiply_and_sum(poly *out, const poly *a, const poly *b, size_t count) {
    EACH_COEFFICIENT(n) {
        product_sum sum = 0;
        UNROLLED(8)
        for (size_t j = 0; j < count; j++) {
            sum += product_term(b[j].at[n], j < L ? a[j].at[n] : as_factor(a[j].at[n]));
        }
        out->at[n] = reduce_sum(sum);
    }
}

__attribute__((noinline)) void poly_multiply_row(poly *out, const poly *entries,
                                                 const poly *vector) {
    multiply_and_sum(out, entries, vector, L);
}

__attribute__((noinline)) static void poly_multiply_row_and_t1(poly *out, const poly *entries,
                                                               const poly *vector) {
    multiply_and_sum(out, entries, vector, L + 1);
}

void product_start(struct product *product, const uint8_t rho[SEED_BYTES], const void *encoded,
                   size_t size, void decode(poly *, const uint8_t *)) {
    (void)encoded, (void)size, (void)decode;
    product->rho = rho;
}

void product_set_entry(struct product *product, size_t column, const poly *entry) {
    poly_ntt(&product->vector[column], entry);
}

void product_set_challenge(struct product *product, const uint8_t *commitment) {
    sample_challenge(&product->vector[L], commitment);
    poly_ntt(&product->vector[L], &product->vector[L]);
}

void product_row(poly *out, const struct product *product, size_t row, const uint8_t *t1) {
    poly entries[L + 1]; /* the last takes the overrun, and then t1 */
    sample_matrix_row(entries, product->rho, row);
    if (t1) {
        poly_decode_minus_t1(&entries[L], t1);
        poly_ntt(&entries[L], &entries[L]);
        poly_multiply_row_and_t1(out, entries, product->vector);
    } else {
        poly_multiply_row(out, entries, product->vector);
    }
    poly_inverse_ntt(out);
}
