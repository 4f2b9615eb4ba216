/* What the functions of TinyCrypt's interface return. Success is not 0. */
#ifndef TINYCRYPT_CONSTANTS_H
#define TINYCRYPT_CONSTANTS_H

#include <stdbool.h>
#include <stddef.h>

#define TC_CRYPTO_FAIL 0
#define TC_CRYPTO_SUCCESS 1
#define TC_ZERO_BYTE 0

#endif
