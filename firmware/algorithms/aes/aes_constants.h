#ifndef AES_CONSTANTS_H
#define AES_CONSTANTS_H

#include <stdint.h>

/* FIPS 197 table 5: the powers of x. */
static const uint8_t aes_round_constants[] = {1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36};

#endif
