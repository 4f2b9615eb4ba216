/* The 1 kB T-table: SubBytes and MixColumns of a byte in row 0. */
#include "aes_sbox.h"
#include "aes_step.h"

const uint32_t aes_table[256] = {AES_SBOX(AES_MIX)};
