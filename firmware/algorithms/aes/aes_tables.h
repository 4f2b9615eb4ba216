/* The layout of the objects in aes_tables.S, for C and assembly. */
#ifndef AES_TABLES_H
#define AES_TABLES_H

#include "aes_build.h"

/* How many T-tables there are: one for each row, or one whose entries are rotated. */
#ifndef AES_TABLES
#define AES_TABLES 4
#endif

/* `aes_tables` starts with the last round's S-box, unless that is byte 1 of the one T-table. */
#define AES_SBOX_IN_TABLE (AES_TABLES == 1 && !AES_INVERSE)
#if AES_SBOX_IN_TABLE
#define AES_FIRST_TABLE 0
#else
#define AES_FIRST_TABLE 256
#endif

#ifdef AES_SBOXADDR
#include "xsboxaddr.h"
#endif

#ifndef __ASSEMBLER__
#include <stdint.h>

extern const uint32_t aes_tables[];

/* The forward S-box, which the inverse's key expansion needs as well. */
extern const uint8_t aes_sbox[256];
#endif

#endif
