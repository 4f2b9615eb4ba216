/* The permutation of a state in memory, which goes through the unit and overwrites its sponge. */
#include "keccak.h"

#if XKECCAK_UNROLLED
#define EACH_WORD _Pragma("GCC unroll 50")
#else
#define EACH_WORD
#endif

void keccak_permute(uint32_t state[KECCAK_WORDS]) {
    keccak_init(KECCAK_ROUNDS_FLAG);
    EACH_WORD for (size_t i = 0; i < KECCAK_WORDS; i += 2) {
        const uint32_t low = state[i], high = state[i + 1];
        keccak_absorb(low);
        keccak_absorb(high);
    }
    keccak_run();
    EACH_WORD for (size_t i = 0; i < KECCAK_WORDS; i += 2) {
        state[i] = keccak_squeeze();
        state[i + 1] = keccak_squeeze();
    }
}
