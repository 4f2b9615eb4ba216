/* The tables of present_round.h. An entry is the OR of the images of its index's two nibbles. */
#include "assembly.h"
#include "present_sbox.h"

#define NIBBLES 0x0, 0x1, 0x2, 0x3, 0x4, 0x5, 0x6, 0x7, 0x8, 0x9, 0xa, 0xb, 0xc, 0xd, 0xe, 0xf

/* Sets a symbol to the four bits of `value`, moved to these positions. */
.macro image symbol, value, at0, at1, at2, at3
    .set \symbol, ((\value & 1) << \at0) | ((\value >> 1 & 1) << \at1) | ((\value >> 2 & 1) << \at2) | ((\value >> 3 & 1) << \at3)
.endm

#define IMAGES(x, y) image forward_##x, y, 0, 16, 8, 24; image inverse_##y, x, 0, 4, 8, 12;
SBOX(IMAGES)

/* The high nibble's image is `distance` bits above the low one's. */
.macro tables name, images, distance, shifts:vararg
.globl \name
table \name
    .irp shift, \shifts
        .irp high, NIBBLES
            .irp low, NIBBLES
                .word (\images\low | (\images\high << \distance)) << \shift
            .endr
        .endr
    .endr
end_table \name
.endm

tables present_forward_tables, forward_, 1, 0, 2, 4, 6
tables present_inverse_tables, inverse_, 16, 0, 1, 2, 3
