/* For each byte of a little-endian word, L and L' of its S-box value, as little-endian words. */
#include <stdint.h>

#include "sm4.h"
#include "sm4_sbox.h"

#define ROL(b, n) ((b) << (n) | (b) >> (32 - (n)))
#define L(b) ((b) ^ ROL(b, 2) ^ ROL(b, 10) ^ ROL(b, 18) ^ ROL(b, 24))
#define L_PRIME(b) ((b) ^ ROL(b, 13) ^ ROL(b, 23))

#define ENTRY(linear, s, byte) SM4_SWAPPED(linear((uint32_t)(s) << (24 - 8 * (byte))))
#define ED_0(s) ENTRY(L, s, 0)
#define ED_1(s) ENTRY(L, s, 1)
#define ED_2(s) ENTRY(L, s, 2)
#define ED_3(s) ENTRY(L, s, 3)
#define KS_0(s) ENTRY(L_PRIME, s, 0)
#define KS_1(s) ENTRY(L_PRIME, s, 1)
#define KS_2(s) ENTRY(L_PRIME, s, 2)
#define KS_3(s) ENTRY(L_PRIME, s, 3)

const uint32_t sm4_ed_tables[4][256] = {
    {SM4_SBOX(ED_0)}, {SM4_SBOX(ED_1)}, {SM4_SBOX(ED_2)}, {SM4_SBOX(ED_3)}};
const uint32_t sm4_ks_tables[4][256] = {
    {SM4_SBOX(KS_0)}, {SM4_SBOX(KS_1)}, {SM4_SBOX(KS_2)}, {SM4_SBOX(KS_3)}};
