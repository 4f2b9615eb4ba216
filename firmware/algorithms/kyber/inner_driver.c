/* Runs one routine of poly.h. A polynomial comes as 256 little-endian 16-bit numbers, taken modulo
 * q, and leaves with each below q. Those within the routine's bound reach it as they are, and the
 * run fails if the result is past the bound that poly.h states. */
#include "job.h"
#include "poly.h"

typedef uint16_t __attribute__((may_alias)) coefficient;

static inline void import(poly *p, size_t buffer, unsigned bound) {
    const coefficient *in = (const coefficient *)job.buffers[buffer].data;
    for (size_t i = 0; i < KYBER_N; i++) {
        p->coefficients[i] = in[i] < bound ? in[i] : in[i] % KYBER_Q;
    }
}

static inline void export(size_t buffer, const poly *p, unsigned bound) {
    coefficient *out = (coefficient *)job.buffers[buffer].data;
    for (size_t i = 0; i < KYBER_N; i++) {
        if (p->coefficients[i] >= bound) __builtin_trap();
        out[i] = p->coefficients[i] % KYBER_Q;
    }
}

#if defined(OPERATION_CBD2)
#define CBD sample_cbd2
#elif defined(OPERATION_CBD3)
#define CBD sample_cbd3
#elif defined(OPERATION_COMPRESS_1)
#define COMPRESS poly_compress_1
#elif defined(OPERATION_COMPRESS_4)
#define COMPRESS poly_compress_4
#elif defined(OPERATION_COMPRESS_5)
#define COMPRESS poly_compress_5
#elif defined(OPERATION_COMPRESS_10)
#define COMPRESS poly_compress_10
#elif defined(OPERATION_COMPRESS_11)
#define COMPRESS poly_compress_11
#endif

int main(void) {
    poly p[2];
#if defined(OPERATION_NTT)
    import(p, 0, POLY_BOUND(2));
    poly_ntt(p);
    export(1, p, POLY_BOUND(POLY_TERMS == 1 ? 9 : 16));
#elif defined(OPERATION_INVERSE_NTT)
    import(p, 0, POLY_BOUND(POLY_TERMS == 1 ? 8 : 2));
    poly_inverse_ntt(p);
    export(1, p, POLY_BOUND(4));
#elif defined(OPERATION_MULTIPLY)
    import(p, 0, POLY_BOUND(2) < 4096 ? POLY_BOUND(2) : 4096);
    import(p + 1, 1, POLY_BOUND(16));
    poly_multiply(p, p, p + 1, 1);
    export(2, p, POLY_BOUND(2));
#elif defined(OPERATION_ADD)
    import(p, 0, POLY_BOUND(3));
    import(p + 1, 1, POLY_BOUND(16));
    poly_add(p, p + 1);
    export(2, p, POLY_BOUND(19));
#elif defined(OPERATION_SUBTRACT)
    import(p, 0, POLY_BOUND(4));
    import(p + 1, 1, POLY_BOUND(4));
    poly_subtract(p, p + 1);
    export(2, p, POLY_BOUND(8));
#elif defined(CBD)
    CBD(p, job.buffers[0].data);
    export(1, p, POLY_BOUND(2));
#else
    import(p, 0, POLY_BOUND(8));
    COMPRESS(job.buffers[1].data, p);
#endif
    return 0;
}
