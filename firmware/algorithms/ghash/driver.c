#include "bytes.h"
#include "ghash_alone.h"
#include "job.h"

#if defined(OPERATION_HASH)
enum { KEY, MESSAGE, DIGEST };

int main(void) {
    const struct buffer *b = job.buffers;
    ghash_hash(b[DIGEST].data, b[KEY].data, b[MESSAGE].data, b[MESSAGE].size);
    return 0;
}
#else
enum { KEY, STATE, BLOCK };

/* The key is prepared as for a long message. */
int main(void) {
    const struct buffer *b = job.buffers;
    ghash_key key;
    ghash_element sum;
    ghash_block block;
    ghash_prepare(&key, memcpy(&block, b[KEY].data, sizeof block), SIZE_MAX);
    ghash_import(&sum, memcpy(&block, b[STATE].data, sizeof block));
    ghash_multiply(&key, &sum, memcpy(&block, b[BLOCK].data, sizeof block));
    ghash_export(&block, &sum);
    memcpy(b[STATE].data, &block, sizeof block);
    return 0;
}
#endif
