#include "product.h"
#include "coding.h"
#include "sample.h"

enum { BATCH = 16 };

/* sample_matrix_batch gives algorithm 30's next coefficients. It sees no secret, so the timing
 * check can pass over it. */
#ifdef SPONGE_IN_UNIT
/* Three words are four candidates. What a word has beyond its candidate waits here. */
struct matrix_stream {
    struct sponge sponge;
    uint32_t waiting, waiting_bits;
};

ALWAYS_INLINE void rewind_stream(struct matrix_stream *stream) {
    stream->waiting = stream->waiting_bits = 0;
}

__attribute__((noinline)) static void sample_matrix_batch(int32_t *out,
                                                          struct matrix_stream *stream) {
    uint32_t waiting = stream->waiting, bits = stream->waiting_bits;
    const int32_t *const end = out + BATCH;
    do {
        const uint32_t word = bits == 24 ? 0 : keccak_squeeze();
        *out = (waiting | word << bits) & ((1 << 23) - 1);
        out += *out < Q;
        waiting = word >> (24 - bits), bits = (bits + 8) % 32;
    } while (out != end);
    stream->waiting = waiting, stream->waiting_bits = bits;
}
#else
struct matrix_stream {
    struct sponge sponge;
    uint8_t bytes[24];
    const uint8_t *next;
};

ALWAYS_INLINE void rewind_stream(struct matrix_stream *stream) {
    stream->next = stream->bytes + sizeof stream->bytes;
}

__attribute__((noinline)) static void sample_matrix_batch(int32_t *out,
                                                          struct matrix_stream *stream) {
    const uint8_t *b = stream->next;
    for (const int32_t *const end = out + BATCH; out != end; b += 3) {
        if (b == stream->bytes + sizeof stream->bytes) {
            sponge_squeeze(&stream->sponge, stream->bytes, sizeof stream->bytes);
            b = stream->bytes;
        }
        *out = b[0] | b[1] << 8 | (b[2] & 0x7f) << 16;
        if (*out < Q) out++;
    }
    stream->next = b;
}
#endif

void poly_add_matrix_product(struct row *sum, const poly *factor, const uint8_t rho[SEED_BYTES],
                             size_t row, size_t column) {
    struct matrix_stream stream;
    start_matrix_stream(&stream.sponge, rho, row, column);
    rewind_stream(&stream);
    for (size_t n = 0; n < N;) {
        int32_t batch[BATCH];
        sample_matrix_batch(batch, &stream);
        for (const int32_t *entry = batch; entry != batch + BATCH; entry++, n++) {
            const int32_t product = multiply(factor->at[n], *entry);
            row_set(sum, n, reduce(row_get(sum, n) + product));
        }
    }
}

void poly_from_sum(poly *out, const struct row *sum) {
    for (size_t n = 0; n < N; n++) out->at[n] = row_get(sum, n);
    poly_inverse_ntt(out);
}

void product_start(struct product *product, const uint8_t rho[SEED_BYTES], const void *encoded,
                   size_t size, void decode(poly *, const uint8_t *)) {
    product->rho = rho;
    product->encoded = encoded;
    product->size = size;
    product->decode = decode;
}

void product_set_entry(struct product *product, size_t column, const poly *entry) {
    (void)product, (void)column, (void)entry;
}

void product_set_challenge(struct product *product, const uint8_t *commitment) {
    product->commitment = commitment;
}

/* -c * t1 * 2^d. The sum holds c while `scratch` takes t1. */
static void start_with_t1(struct row *sum, poly *scratch, const uint8_t *commitment,
                          const uint8_t *t1) {
    sample_challenge(scratch, commitment);
    poly_ntt(scratch, scratch);
    for (size_t n = 0; n < N; n++) row_set(sum, n, reduce(scratch->at[n]));
    poly_decode_minus_t1(scratch, t1);
    poly_ntt(scratch, scratch);
    for (size_t n = 0; n < N; n++) row_set(sum, n, multiply(scratch->at[n], row_get(sum, n)));
}

void product_row(poly *out, const struct product *product, size_t row, const uint8_t *t1) {
    _Alignas(uint32_t) struct row sum;
    if (t1) {
        start_with_t1(&sum, out, product->commitment, t1);
    } else {
        memset(&sum, 0, sizeof sum);
    }
    for (size_t column = 0; column < L; column++) {
        product->decode(out, product->encoded + column * product->size);
        poly_ntt(out, out);
        poly_add_matrix_product(&sum, out, product->rho, row, column);
    }
    poly_from_sum(out, &sum);
}
