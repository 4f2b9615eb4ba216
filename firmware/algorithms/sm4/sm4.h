/* SM4 (GB/T 32907). Every variant implements block.h, with a schedule of SM4_ROUNDS words. */
#ifndef SM4_H
#define SM4_H

#define SM4_ROUNDS 32

/* The standard's words are big-endian. This gives a constant as a little-endian load would. */
#define SM4_SWAPPED(w)                                                                             \
    (((w) >> 24) | (((w) >> 8) & 0xff00) | (((w) & 0xff00) << 8) | (((w) & 0xff) << 24))

/* The system parameter FK. */
#define SM4_FK0 0xa3b1bac6
#define SM4_FK1 0x56aa3350
#define SM4_FK2 0x677d9197
#define SM4_FK3 0xb27022dc

/* The fixed parameter CK of round i. Byte n of all of them in a row is 7 n mod 256. */
#define SM4_CK_BYTE(i, j) ((((4 * (i) + (j)) * 7) & 0xff) << (24 - 8 * (j)))
#define SM4_CK(i) (SM4_CK_BYTE(i, 0) | SM4_CK_BYTE(i, 1) | SM4_CK_BYTE(i, 2) | SM4_CK_BYTE(i, 3))

#endif
