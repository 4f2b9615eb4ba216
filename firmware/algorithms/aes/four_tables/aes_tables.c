/* The S-box and a T-table for each row, in one object so that one register reaches them all.
 * aes_step.inc knows this layout. */
#include "aes_sbox.h"

#define ROW_1(s) (AES_MIX(s) << 8 | AES_MIX(s) >> 24)
#define ROW_2(s) (AES_MIX(s) << 16 | AES_MIX(s) >> 16)
#define ROW_3(s) (AES_MIX(s) << 24 | AES_MIX(s) >> 8)

const struct {
    uint8_t sbox[256];
    uint32_t rows[4][256];
} aes_tables = {
    {AES_SBOX()},
    {{AES_SBOX(AES_MIX)}, {AES_SBOX(ROW_1)}, {AES_SBOX(ROW_2)}, {AES_SBOX(ROW_3)}},
};
