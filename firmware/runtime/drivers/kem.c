#include "kem.h"
#include "job.h"

int main(void) {
    const struct buffer *b = job.buffers;
#if defined(OPERATION_KEYGEN)
    enum { D, Z, EK, DK };
    kem_keygen(b[EK].data, b[DK].data, b[D].data, b[Z].data);
#elif defined(OPERATION_ENCAPS)
    enum { EK, M, CIPHERTEXT, SECRET };
    job.status = kem_encaps(b[CIPHERTEXT].data, b[SECRET].data, b[EK].data, b[M].data);
#else
    enum { DK, CIPHERTEXT, SECRET };
    job.status = kem_decaps(b[SECRET].data, b[DK].data, b[CIPHERTEXT].data);
#endif
    return 0;
}
