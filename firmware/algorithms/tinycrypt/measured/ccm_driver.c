/* A job has the ciphertext and the tag apart. They are joined or split here, outside the measured
 * call, since a caller of TinyCrypt would keep them together. */
#include <tinycrypt/ccm_mode.h>

#include "bytes.h"
#include "ccm.h"
#include "job.h"

#if defined(OPERATION_ENCRYPT)
enum { KEY, NONCE, AD, PLAINTEXT, CIPHERTEXT, TAG };
#else
enum { KEY, NONCE, AD, CIPHERTEXT, TAG, PLAINTEXT };
#endif

int main(void) {
    const struct buffer *b = job.buffers;
    const size_t size = b[PLAINTEXT].size;
    const struct aead_parameters parameters = {b[KEY].data, b[NONCE].data, b[NONCE].size,
                                               b[AD].data,  b[AD].size,    b[TAG].size};
    /* Aligned as the job's ciphertext is. */
    _Alignas(4) uint8_t room[3 + TC_CCM_PAYLOAD_MAX_BYTES + TC_AES_BLOCK_SIZE];
    uint8_t *const sealed = room + (uintptr_t)b[CIPHERTEXT].data % 4;
#if defined(OPERATION_ENCRYPT)
    job.status = ccm_seal(&parameters, sealed, b[PLAINTEXT].data, size);
    memcpy(b[CIPHERTEXT].data, sealed, size);
    memcpy(b[TAG].data, sealed + size, b[TAG].size);
#else
    memcpy(sealed, b[CIPHERTEXT].data, size);
    memcpy(sealed + size, b[TAG].data, b[TAG].size);
    job.status = ccm_open(&parameters, b[PLAINTEXT].data, sealed, size);
#endif
    return 0;
}
