/* The tables of cipher.h, worked out from those of NIST SP 800-67, which numbers bits from 1 at the
 * most significant end. */
#include "assembly.h"

#define P 16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, \
          2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25

/* An S-box and then P, rotated right by one bit. A row has a hex digit for each column. */
.macro sp_box box, row0, row1, row2, row3
    .set position, 30
    .irp source, P
        .irp bit, 0, 1, 2, 3
            .if \source == 4 * \box - \bit
                .set image\bit, 1 << (position & 31)
            .endif
        .endr
        .set position, position - 1
    .endr
    /* The outer two bits of the input pick the row. */
    .irp rows, "\row0, \row1", "\row2, \row3"
        .set digit, 60
        .rept 16
            .irp row, \rows
                .set s, \row >> digit
                .word (s & 1) * image0 + (s >> 1 & 1) * image1 + (s >> 2 & 1) * image2 + (s >> 3 & 1) * image3
            .endr
            .set digit, digit - 4
        .endr
    .endr
.endm

.globl tdea_sp_boxes
table tdea_sp_boxes
    sp_box 1, 0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d
    sp_box 2, 0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9
    sp_box 3, 0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c
    sp_box 4, 0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e
    sp_box 5, 0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453
    sp_box 6, 0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d
    sp_box 7, 0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c
    sp_box 8, 0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b
end_table tdea_sp_boxes

/* The 2^bits sums of `sum` and the images of the chunk's lowest bits, in the order of the index. */
.macro sums sum, bits, image, lower:vararg
    .if \bits > TDEA_CHUNK_BITS
        sums \sum, (\bits-1), \lower
    .elseif \bits == 1
        .word \sum, \sum + \image
    .else
        sums \sum, (\bits-1), \lower
        sums (\sum+\image), (\bits-1), \lower
    .endif
.endm

/* Notes where the six bits for one S-box go, if they come from the chunk that ends at `last`. */
.macro pc2_box byte, sources:vararg
    .set position, 8 * \byte + 7
    .irp source, \sources
        .irp bit, 0, 1, 2, 3, 4, 5, 6
            .if \source == last - \bit
                .set image\bit, 1 << position
            .endif
        .endr
        .set position, position - 1
    .endr
.endm

/* PC-2 for each chunk of C and then of D, from the top. The bytes of an entry, from the top, are
 * for the S-boxes 1, 3, 2, 4 (C) or 6, 8, 5, 7 (D). */
.globl tdea_pc2
table tdea_pc2
    .set last, TDEA_CHUNK_BITS
    .rept 56 / TDEA_CHUNK_BITS
        .irp bit, 0, 1, 2, 3, 4, 5, 6
            .set image\bit, 0
        .endr
        pc2_box 3, 14, 17, 11, 24, 1, 5
        pc2_box 1, 3, 28, 15, 6, 21, 10
        pc2_box 2, 23, 19, 12, 4, 26, 8
        pc2_box 0, 16, 7, 27, 20, 13, 2
        pc2_box 1, 41, 52, 31, 37, 47, 55
        pc2_box 3, 30, 40, 51, 45, 33, 48
        pc2_box 0, 44, 49, 39, 56, 34, 53
        pc2_box 2, 46, 42, 50, 36, 29, 32
        sums 0, 7, image6, image5, image4, image3, image2, image1, image0
        .set last, last + TDEA_CHUNK_BITS
    .endr
end_table tdea_pc2
