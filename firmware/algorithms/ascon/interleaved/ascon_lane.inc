/* Between interleaved lanes and bytes in memory, in the order that ASCON_BIG_ENDIAN gives. */
#include "ascon_lane.h"

/* Sets the symbols .Llow and .Lhigh to the lane of a constant word. */
.macro constant_lane word
    .set .Llow, 0
    .set .Lhigh, 0
    .set .Lbit, 0
    .rept 32
        .set .Llow, .Llow | (((\word) >> (2 * .Lbit) & 1) << .Lbit)
        .set .Lplace, (.Lbit + ASCON_ODD_ROTATION) % 32
        .set .Lhigh, .Lhigh | (((\word) >> (2 * .Lbit + 1) & 1) << .Lplace)
        .set .Lbit, .Lbit + 1
    .endr
.endm

/* Applies lw or sw to the halves of a word, whose bytes stay in the order of memory. */
.macro each_half instruction, low, high, offset, base, scratch=T
    .if ASCON_BIG_ENDIAN
        lane_words \instruction, \scratch, \offset, \base, \high, \low
    .else
        lane_words \instruction, \scratch, \offset, \base, \low, \high
    .endif
.endm

.macro order_bytes low, high
    .if ASCON_BIG_ENDIAN
        rev8 \low, \low
        rev8 \high, \high
    .endif
.endm

/* Below, for Zbkb, for Zbb and for the base ISA:
 *   set_masks    sets MASK_REGISTERS, which are callee-saved, for the other two;
 *   load_lane    uses T and U;
 *   store_lane   uses T, U and the two work registers, which may be the lane's own. */
#if ZBKB

#define MASK_COUNT 0
#define MASK_REGISTERS

.macro set_masks
.endm

.macro load_lane low, high, offset, base
    each_half lw, T, U, \offset, \base, \low
    order_bytes T, U
    unzip T, T
    unzip U, U
    pack \low, T, U
    srli T, T, 16
    srli U, U, 16
    pack \high, T, U
    rori \high, \high, 32 - ASCON_ODD_ROTATION
.endm

.macro store_lane low, high, offset, base, work_low, work_high
    rori \work_high, \high, ASCON_ODD_ROTATION
    pack T, \low, \work_high
    srli \work_low, \low, 16
    srli \work_high, \work_high, 16
    pack U, \work_low, \work_high
    zip T, T
    zip U, U
    order_bytes T, U
    each_half sw, T, U, \offset, \base, \work_low
.endm

#else

#define MASK_COUNT 5
#define MASK_REGISTERS , s7, s8, s9, s10, s11

.macro set_masks
    li s7, 0x55555555
    li s8, 0x33333333
    li s9, 0x0f0f0f0f
    li s10, 0x00ff00ff
    li s11, 0x0000ffff
.endm

#if HAS_ROTATIONS

.macro load_lane low, high, offset, base
    each_half lw, \low, \high, \offset, \base
    order_bytes \low, \high
    exchange_rotated \low, \high, \low, \high, 0-16, s11, T
    exchange_rotated \low, \high, \low, \high, 16-8, s10, T
    exchange_rotated \low, \high, \low, \high, 8-4, s9, T
    exchange_rotated \low, \high, \low, \high, 4-2, s8, T
    exchange_rotated \low, \high, \low, \high, 2-1, s7, T
    rori \high, \high, (1 - ASCON_ODD_ROTATION) & 31
.endm

.macro store_lane low, high, offset, base, work_low, work_high
    exchange_rotated \work_low, \work_high, \low, \high, ASCON_ODD_ROTATION-1, s7, T
    exchange_rotated \work_low, \work_high, \work_low, \work_high, 1-2, s8, T
    exchange_rotated \work_low, \work_high, \work_low, \work_high, 2-4, s9, T
    exchange_rotated \work_low, \work_high, \work_low, \work_high, 4-8, s10, T
    exchange_rotated \work_low, \work_high, \work_low, \work_high, 8-16, s11, T
    rori \work_high, \work_high, 16
    order_bytes \work_low, \work_high
    each_half sw, \work_low, \work_high, \offset, \base
.endm

#else

.macro rotate_right rd, rs, amount
    slli T, \rs, 32 - (\amount)
    srli \rd, \rs, \amount
    or \rd, \rd, T
.endm

/* Exchanges the upper field of each pair in `source` with the lower one in b; a is what becomes
 * of `source`. That swaps one bit of a bit's place in its register with the choice of register,
 * so five exchanges interleave both halves at once. */
.macro exchange a, b, source, width, mask
    srli T, \source, \width
    xor T, T, \b
    and T, T, \mask
    xor \b, \b, T
    slli T, T, \width
    xor \a, \source, T
.endm

/* With the roles reversed in this one step, the exchanges reverse the bytes too. */
.macro exchange_bytes low, high
    .if ASCON_BIG_ENDIAN
        exchange \high, \low, \high, 8, s10
    .else
        exchange \low, \high, \low, 8, s10
    .endif
.endm

.macro load_lane low, high, offset, base
    each_half lw, \low, \high, \offset, \base
    exchange \low, \high, \low, 16, s11
    exchange_bytes \low, \high
    exchange \low, \high, \low, 4, s9
    exchange \low, \high, \low, 2, s8
    exchange \low, \high, \low, 1, s7
    rotate_right \high, \high, 32-ASCON_ODD_ROTATION
.endm

.macro store_lane low, high, offset, base, work_low, work_high
    rotate_right \work_high, \high, ASCON_ODD_ROTATION
    exchange \work_low, \work_high, \low, 1, s7
    exchange \work_low, \work_high, \work_low, 2, s8
    exchange \work_low, \work_high, \work_low, 4, s9
    exchange_bytes \work_low, \work_high
    exchange \work_low, \work_high, \work_low, 16, s11
    each_half sw, \work_low, \work_high, \offset, \base
.endm

#endif
#endif
