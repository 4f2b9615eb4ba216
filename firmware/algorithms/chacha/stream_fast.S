/* chacha.h over rounds_fast.S. */
#include "assembly.h"
#include "chacha_layout.inc"
#include "unaligned.h"

table chacha_zeros
    .zero 64
end_table chacha_zeros

/* May change `from`, and t0 to t2. */
.macro copy_words to, from, size, offsets:vararg
#ifdef ALIGNED_ACCESS_ONLY
    andi t0, \from, 3
    beqz t0, 1f
    addi t1, a0, \to
    addi t2, \from, \size
    copy_each_byte t1, \from, t2, t0
    j 2f
1:
#endif
    .irp offset, \offsets
        lw t0, \offset(\from)
        sw t0, \to+\offset(a0)
    .endr
2:
.endm

/* a0 = chacha, a1 = key, a2 = nonce, a3 = counter */
function chacha_start
    /* "expand 32-byte k" */
    .set offset, INPUT
    .irp constant, 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574
        li t0, \constant
        sw t0, offset(a0)
        .set offset, offset + 4
    .endr
    copy_words INPUT+16, a1, 32, 0, 4, 8, 12, 16, 20, 24, 28
    sw a3, COUNTER(a0)
    copy_words COUNTER+4, a2, 12, 0, 4, 8
    tail chacha_cache_columns
end_function chacha_start

/* a0 = chacha, a1 = stream */
function chacha_block
    la a2, chacha_zeros
    addi a3, a2, 64
    tail chacha_xor_blocks
end_function chacha_block

/* XORs the key stream at a0 into a2, towards a1, in units of `size` bytes up to a3. */
.macro xor_units size, load, store
    beq a2, a3, 2f
1:  \load t0, 0(a0)
    \load t1, 0(a2)
    xor t0, t0, t1
    \store t0, 0(a1)
    addi a0, a0, \size
    addi a1, a1, \size
    addi a2, a2, \size
    bne a2, a3, 1b
2:
.endm

.equ OUT, 64
.equ IN, 68
.equ TAIL_BYTES, 72
.equ RETURN, 76

/* a0 = chacha, a1 = out, a2 = in, a3 = size */
function chacha_xor
    addi sp, sp, -80
    sw ra, RETURN(sp)
#ifdef ALIGNED_ACCESS_ONLY
    or t0, a1, a2
    andi t0, t0, 3
    bnez t0, .Lby_bytes
#endif
    andi t0, a3, 63
    sw t0, TAIL_BYTES(sp)
    andi a3, a3, -64
    beqz a3, 3f
    add a3, a3, a2
    call chacha_xor_blocks

3:  lw t0, TAIL_BYTES(sp)
    beqz t0, 4f
    sw a1, OUT(sp)
    sw a2, IN(sp)
    mv a1, sp
    call chacha_block
    mv a0, sp
    lw a1, OUT(sp)
    lw a2, IN(sp)
    lw t2, TAIL_BYTES(sp)
    add t3, a2, t2
    andi t2, t2, 3
    sub a3, t3, t2
    xor_units 4, lw, sw
    mv a3, t3
    xor_units 1, lbu, sb
4:  lw ra, RETURN(sp)
    addi sp, sp, 80
    ret

#ifdef ALIGNED_ACCESS_ONLY
    /* Every block goes as a last one would, with all the bytes that are left in TAIL_BYTES. */
.Lby_bytes:
    beqz a3, 4b
    sw a3, TAIL_BYTES(sp)
    sw a1, OUT(sp)
    sw a2, IN(sp)
    mv a1, sp
    call chacha_block
    mv t3, a0
    mv a0, sp
    lw a1, OUT(sp)
    lw a2, IN(sp)
    lw t2, TAIL_BYTES(sp)
    li a3, 64
    bgeu t2, a3, 5f
    mv a3, t2
5:  sub t2, t2, a3
    add a3, a3, a2
    xor_units 1, lbu, sb
    mv a0, t3
    mv a3, t2
    j .Lby_bytes
#endif
end_function chacha_xor
