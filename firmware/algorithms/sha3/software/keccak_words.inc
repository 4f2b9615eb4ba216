/* Keccak's operations on words, for assembly on the base ISA. */

/* Lane complementing (Keccak implementation overview, section 2.2): with these lanes held
 * inverted, chi needs one NOT in a row and not five. */
#define COMPLEMENTED_LANES ((1 << 1) | (1 << 2) | (1 << 8) | (1 << 12) | (1 << 17) | (1 << 20))
/* Hexadecimal digit y is the input of row y's chi that this NOT applies to. */
#define INVERTED_INPUTS 0x13342

.macro rotate_left rd, rs, amount, scratch
    rri srli, \scratch, \rs, (32-\amount)
    rri slli, \rd, \rs, \amount
    rrr or, \rd, \rd, \scratch
.endm

/* Chi on the five words in the registers .Lb. Bit x of .Lflipped says that input x is inverted,
 * and of .Lwanted that output x must be. `finish` takes each term from register .Lout. */
.macro chi y, finish
    .set .Lpending, 0x1f
    chi_without_not \finish
    .set .Linverted, (INVERTED_INPUTS >> (4 * \y)) & 15
    get .Lb, .Lb, .Linverted
    rri xori, .Lb, .Lb, -1
    .set .Lflipped, .Lflipped ^ (1 << .Linverted)
    chi_without_not \finish
    .if .Lpending
        .error "One NOT does not suffice for this pattern of complemented lanes"
    .endif
.endm

/* Of ~a & b: given ~a and b, AND is the term; given a and ~b, OR is its complement. */
.macro chi_without_not finish
    .irp x, 4, 3, 2, 1, 0
        .set .Lthree, (.Lflipped * 0x21) >> \x
        .set .Lby_or, (.Lthree >> 2) & 1
        .set .Lfits, ((.Lthree >> 1) ^ .Lby_or) & ~(.Lthree ^ .Lby_or ^ (.Lwanted >> \x))
        .if .Lfits & (.Lpending >> \x) & 1
            .set .Lpending, .Lpending ^ (1 << \x)
            chi_operands \x
            .if .Lby_or
                rrr or, .Lout, .Lsecond, .Lfirst
            .else
                rrr and, .Lout, .Lsecond, .Lfirst
            .endif
            \finish \x
        .endif
    .endr
.endm

/* The rest converts the lane in a0 and a1, as keccak_words.h does. It changes a2, and keeps its
 * masks in t2 to t6. */
.macro prepare_interleaving
    li t2, 0x0000ffff
    li t3, 0x00ff00ff
    li t4, 0x0f0f0f0f
    li t5, 0x33333333
    li t6, 0x55555555
.endm

.macro swap_bits distance, mask
    srli a2, a0, \distance
    xor a2, a2, a1
    and a2, a2, \mask
    xor a1, a1, a2
    slli a2, a2, \distance
    xor a0, a0, a2
.endm

.macro interleave
    swap_bits 16, t2
    swap_bits 8, t3
    swap_bits 4, t4
    swap_bits 2, t5
    swap_bits 1, t6
.endm

.macro deinterleave
    swap_bits 1, t6
    swap_bits 2, t5
    swap_bits 4, t4
    swap_bits 8, t3
    swap_bits 16, t2
.endm
