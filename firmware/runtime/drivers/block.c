#include "block.h"
#include "job.h"

enum { KEY, MESSAGE, CIPHERTEXT };

int main(void) {
    const struct buffer *b = job.buffers;
    uint32_t schedule[BLOCK_SCHEDULE_WORDS];
    block_expand_key(schedule, b[KEY].data);
    block_encrypt(schedule, b[CIPHERTEXT].data, b[MESSAGE].data);
    return 0;
}
