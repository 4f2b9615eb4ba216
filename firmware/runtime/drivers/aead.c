#include "aead.h"
#include "job.h"

#if defined(OPERATION_ENCRYPT)
enum { KEY, NONCE, AD, INPUT, OUTPUT, TAG };
#else
enum { KEY, NONCE, AD, INPUT, TAG, OUTPUT };
#endif

int main(void) {
    const struct buffer *b = job.buffers;
    const struct aead_parameters parameters = {
        .key = b[KEY].data,
        .nonce = b[NONCE].data,
        .nonce_size = b[NONCE].size,
        .ad = b[AD].data,
        .ad_size = b[AD].size,
        .tag_size = b[TAG].size,
    };
#if defined(OPERATION_ENCRYPT)
    aead_encrypt(&parameters, b[OUTPUT].data, b[INPUT].data, b[INPUT].size, b[TAG].data);
#else
    job.status =
        aead_decrypt(&parameters, b[OUTPUT].data, b[INPUT].data, b[INPUT].size, b[TAG].data);
#endif
    return 0;
}
