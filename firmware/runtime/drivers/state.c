#include "state.h"
#include "job.h"

enum { STATE, BLOCK };

int main(void) {
    const struct buffer *b = job.buffers;
    _Alignas(8) uint32_t state[STATE_WORDS];
    state_import(state, b[STATE].data);
#if defined(OPERATION_COMPRESS)
    compress(state, b[BLOCK].data);
#else
    permute(state);
#endif
    state_export(b[STATE].data, state);
    return 0;
}
