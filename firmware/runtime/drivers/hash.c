#include "hash.h"
#include "job.h"

enum { MESSAGE, DIGEST };

int main(void) {
    const struct buffer *b = job.buffers;
    hash(b[DIGEST].data, b[DIGEST].size, b[MESSAGE].data, b[MESSAGE].size);
    return 0;
}
