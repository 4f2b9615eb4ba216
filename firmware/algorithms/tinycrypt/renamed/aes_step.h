/* One build has both directions, so each picks its own steps. */
#if AES_INVERSE ? defined(__riscv_zknd) : defined(__riscv_zkne)
#include "aes32/aes_step.h"
#else
#include "ttable/aes_step.h"
#endif
