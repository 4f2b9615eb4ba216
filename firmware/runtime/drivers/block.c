#include "block.h"
#include "job.h"

enum { KEY, INPUT, OUTPUT };

int main(void) {
    const struct buffer *b = job.buffers;
    _Alignas(8) uint32_t schedule[BLOCK_SCHEDULE_WORDS];
#if defined(OPERATION_EXPAND_KEY_ENCRYPT)
    block_expand_and_encrypt(schedule, b[KEY].data, b[OUTPUT].data, b[INPUT].data);
#elif defined(OPERATION_DECRYPT) || defined(OPERATION_EXPAND_DECRYPT_KEY)
    block_expand_decrypt_key(schedule, b[KEY].data);
    block_decrypt(schedule, b[OUTPUT].data, b[INPUT].data);
#else
    block_expand_key(schedule, b[KEY].data);
    block_encrypt(schedule, b[OUTPUT].data, b[INPUT].data);
#endif
    return 0;
}
