/* Between plain lanes and bytes in memory, in the order that ASCON_BIG_ENDIAN gives. */
#include "ascon_lane.h"

/* Sets the symbols .Llow and .Lhigh to the lane of a constant word. */
.macro constant_lane word
    .set .Llow, (\word) & 0xffffffff
    .set .Lhigh, (\word) >> 32 & 0xffffffff
.endm

/* A function that loads or stores lanes sets up their masks first, in callee-saved registers. */
#if ASCON_BIG_ENDIAN && !HAS_ROTATIONS
#define MASK_COUNT 1
#define MASK_REGISTERS , s11
#else
#define MASK_COUNT 0
#define MASK_REGISTERS
#endif

.macro set_masks
    .if MASK_COUNT
        li s11, 0x00ff00ff
    .endif
.endm

.macro reverse_bytes rd, rs
    .if HAS_ROTATIONS
        rev8 \rd, \rs
    .else
        and T, \rs, s11
        slli T, T, 8
        srli \rd, \rs, 8
        and \rd, \rd, s11
        or \rd, \rd, T
        slli T, \rd, 16
        srli \rd, \rd, 16
        or \rd, \rd, T
    .endif
.endm

/* Uses T. */
.macro load_lane low, high, offset, base
    .if ASCON_BIG_ENDIAN
        lane_words lw, T, \offset, \base, \high, \low
        reverse_bytes \low, \low
        reverse_bytes \high, \high
    .else
        lane_words lw, T, \offset, \base, \low, \high
    .endif
.endm

/* Uses T and the two work registers, which may be the lane's own. */
.macro store_lane low, high, offset, base, work_low, work_high
    .if ASCON_BIG_ENDIAN
        reverse_bytes \work_low, \low
        reverse_bytes \work_high, \high
        lane_words sw, T, \offset, \base, \work_high, \work_low
    .else
        lane_words sw, T, \offset, \base, \low, \high
    .endif
.endm
