#include "stream.h"
#include "job.h"

enum { KEY, NONCE, INPUT, OUTPUT };

int main(void) {
    const struct buffer *b = job.buffers;
#if defined(OPERATION_ENCRYPT)
    stream_encrypt(b[KEY].data, b[NONCE].data, b[OUTPUT].data, b[INPUT].data, b[INPUT].size);
#else
    stream_decrypt(b[KEY].data, b[NONCE].data, b[OUTPUT].data, b[INPUT].data, b[INPUT].size);
#endif
    return 0;
}
