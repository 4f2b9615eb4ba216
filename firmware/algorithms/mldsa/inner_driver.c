/* Runs one routine of the arithmetic. A polynomial comes as 256 little-endian signed words, taken
 * modulo q, and leaves with each in [0, q), free of Montgomery's factor. */
#include "coding.h"
#include "job.h"

static inline void import(poly *p, size_t buffer) {
    const buffer_word *in = (const buffer_word *)job.buffers[buffer].data;
    for (size_t n = 0; n < N; n++) p->at[n] = (int32_t)in[n] % Q;
}

/* Times `factor` / 2^32. */
static inline void export(size_t buffer, const poly *p, int32_t factor) {
    buffer_word *out = (buffer_word *)job.buffers[buffer].data;
    for (size_t n = 0; n < N; n++) out[n] = canonical(multiply(p->at[n], factor));
}

enum { TWO_TO_32 = ((uint64_t)1 << 32) % Q, TWO_TO_64 = (uint64_t)TWO_TO_32 * TWO_TO_32 % Q };

int main(void) {
    poly p[2];
    import(p, 0);
#if defined(OPERATION_NTT)
    poly_ntt(p, p);
    export(1, p, TWO_TO_32);
#elif defined(OPERATION_INVERSE_NTT)
    poly_inverse_ntt(p);
    export(1, p, 1);
#elif defined(OPERATION_MULTIPLY)
    import(p + 1, 1);
    poly_multiply(p, p, p + 1);
    export(2, p, TWO_TO_64);
#else
    for (size_t n = 0; n < N; n++) p->at[n] = canonical(p->at[n]);
    poly_encode_high(job.buffers[1].data, p);
#endif
    return 0;
}
