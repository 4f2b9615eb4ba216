/* The NTT and its inverse in two passes of four layers, with sixteen coefficients in registers.
 * twiddle.inc has the products, and may use t0 to t3. */
#include "twiddle.inc"

#define TWIDDLES a2
#define END a3
#define SCRATCH t4

#define COEFFICIENTS s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, a4, a5, a6, a7

/* Four layers have 1 + 2 + 4 + 8 factors. */
.equ GROUP_BYTES, 15 * TWIDDLE_BYTES
.equ FRAME_BYTES, 48

/* Applies lw or sw to each of the registers, `stride` bytes apart. */
.macro each instruction, base, stride, registers:vararg
    .set .Loffset, 0
    .irp register, \registers
        \instruction \register, .Loffset(\base)
        .set .Loffset, .Loffset + \stride
    .endr
.endm

.macro enter
    addi sp, sp, -FRAME_BYTES
    each sw, sp, 4, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    prepare_multiply
.endm

.macro leave
    each lw, sp, 4, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    addi sp, sp, FRAME_BYTES
    ret
.endm

.macro forward_butterfly a, b
    multiply SCRATCH, \b
    sub \b, \a, SCRATCH
    add \a, \a, SCRATCH
.endm

.macro inverse_butterfly a, b
    sub SCRATCH, \b, \a
    add \a, \a, \b
    multiply \b, SCRATCH
.endm

.macro on_pairs butterfly, a, b, others:vararg
    \butterfly \a, \b
    .ifnb \others
        on_pairs \butterfly, \others
    .endif
.endm

/* Block `block` of a layer that has `blocks`. The inverse takes a layer's factors backwards. */
.macro forward blocks, block, pairs:vararg
    load_twiddle (\blocks-1+\block), TWIDDLES
    on_pairs forward_butterfly, \pairs
.endm

.macro inverse blocks, block, pairs:vararg
    load_twiddle (2*\blocks-2-\block), TWIDDLES
    on_pairs inverse_butterfly, \pairs
.endm

.macro distance_8 direction
    \direction 1, 0, s0, s8, s1, s9, s2, s10, s3, s11, s4, a4, s5, a5, s6, a6, s7, a7
.endm

.macro distance_4 direction
    \direction 2, 0, s0, s4, s1, s5, s2, s6, s3, s7
    \direction 2, 1, s8, a4, s9, a5, s10, a6, s11, a7
.endm

.macro distance_2 direction
    \direction 4, 0, s0, s2, s1, s3
    \direction 4, 1, s4, s6, s5, s7
    \direction 4, 2, s8, s10, s9, s11
    \direction 4, 3, a4, a6, a5, a7
.endm

.macro distance_1 direction
    \direction 8, 0, s0, s1
    \direction 8, 1, s2, s3
    \direction 8, 2, s4, s5
    \direction 8, 3, s6, s7
    \direction 8, 4, s8, s9
    \direction 8, 5, s10, s11
    \direction 8, 6, a4, a5
    \direction 8, 7, a6, a7
.endm

.macro forward_layers
    .irp distance, 8, 4, 2, 1
        distance_\distance forward
    .endr
.endm

function poly_ntt_layers
    enter
    la TWIDDLES, .Lgroups
    addi END, a0, 64
    .balign 4
1:  each lw, a1, 64, COEFFICIENTS
    forward_layers
    each sw, a0, 64, COEFFICIENTS
    addi a0, a0, 4
    addi a1, a1, 4
    bne a0, END, 1b

    addi a0, a0, -64
    addi END, a0, 1024
    .balign 4
2:  addi TWIDDLES, TWIDDLES, GROUP_BYTES
    each lw, a0, 4, COEFFICIENTS
    forward_layers
    each sw, a0, 4, COEFFICIENTS
    addi a0, a0, 64
    bne a0, END, 2b
    leave
end_function poly_ntt_layers

/* The last layer, with the factor 2^32 / 256 in both its halves. */
.macro scaled_inverse blocks, block, pairs:vararg
    load_twiddle -1, TWIDDLES
    on_pairs inverse_butterfly, \pairs
    load_twiddle -2, TWIDDLES
    .irp register, s0, s1, s2, s3, s4, s5, s6, s7
        multiply \register, \register
    .endr
.endm

function poly_inverse_ntt_layers
    enter
    la TWIDDLES, .Lgroups + 16 * GROUP_BYTES
    addi END, a0, 1024
    .balign 4
1:  each lw, a0, 4, COEFFICIENTS
    .irp distance, 1, 2, 4, 8
        distance_\distance inverse
    .endr
    each sw, a0, 4, COEFFICIENTS
    addi TWIDDLES, TWIDDLES, -GROUP_BYTES
    addi a0, a0, 64
    bne a0, END, 1b

    addi a0, a0, -1024
    addi END, a0, 64
    .balign 4
2:  each lw, a0, 64, COEFFICIENTS
    .irp distance, 1, 2, 4
        distance_\distance inverse
    .endr
    distance_8 scaled_inverse
    each sw, a0, 64, COEFFICIENTS
    addi a0, a0, 4
    bne a0, END, 2b
    leave
end_function poly_inverse_ntt_layers

/* The factors of four layers, of which the first has that of `root`. */
.macro group root
    .irp blocks, 1, 2, 4, 8
        .set .Lblock, 0
        .rept \blocks
            twiddle (\root*\blocks+.Lblock)
            .set .Lblock, .Lblock + 1
        .endr
    .endr
.endm

table poly_twiddles
    twiddle 0, (1<<24)
    twiddle 1, (1<<24)
.Lgroups:
    group 1
    .set .Lroot, 16
    .rept 16
        group .Lroot
        .set .Lroot, .Lroot + 1
    .endr
end_table poly_twiddles
