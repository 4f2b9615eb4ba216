/* What differs from one build of AES to the next, for C and assembly. */
#ifndef AES_BUILD_H
#define AES_BUILD_H

/* An operation ciphers in one direction only, so the same sources are built for one or the other.
 */
#ifndef AES_INVERSE
#define AES_INVERSE 0
#endif

/* AES_SHIFTED is the column from which ShiftRows, or its inverse, takes a row of a new column. */
/* clang-format off */
#if AES_INVERSE
#define AES_EXPANSION aes_expand_decrypt_key
#define AES_CIPHER aes_decrypt
#define AES_KEY_OF_ROUND(round) (AES_ROUNDS-(round))
#define AES_SHIFTED(column, row) (((column) + 4 - (row)) % 4)
#else
#define AES_EXPANSION aes_expand_key
#define AES_CIPHER aes_encrypt
#define AES_KEY_OF_ROUND(round) (round)
#define AES_SHIFTED(column, row) (((column) + (row)) % 4)
#endif
/* clang-format on */

/* On RV64 the same mnemonics work on 64 bits, which is of no use for a column. */
#if defined(__riscv_zbkb) && __riscv_xlen == 32
#define AES_ZBKB 1
#else
#define AES_ZBKB 0
#endif

#endif
