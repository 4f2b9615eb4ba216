/* What the modes share in assembly: a stack frame, the way to the round keys, and a short copy. */
#include "aes_rounds.inc"

/* The schedule lies at KEYS. That is the start of the frame, unless the caller has expanded the key.
 * Then ra points there, as no other register is free, and the frame keeps both of its values. */
#if KEY_IS_EXPANDED
#define KEYS ra
.equ SCHEDULE, 0
.equ RETURN_ADDRESS, SCHEDULE + 4
.equ FRAME_FIELDS, RETURN_ADDRESS + 4
#else
#define KEYS sp
.equ FRAME_FIELDS, AES_SCHEDULE_BYTES
#endif

/* A mode lays out the frame from FRAME_FIELDS on, with so many bytes at SAVED_REGISTERS. */
.equ SAVED_BYTES, 13 * 4

.macro each_saved_register instruction
    .set .Lslot, SAVED_REGISTERS
    .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
        \instruction \register, .Lslot(sp)
        .set .Lslot, .Lslot + 4
    .endr
.endm

.macro enter frame_bytes
    addi sp, sp, -((\frame_bytes + 15) & -16)
    each_saved_register sw
.endm

.macro leave frame_bytes
    each_saved_register lw
    addi sp, sp, (\frame_bytes + 15) & -16
    ret
.endm

/* Sets KEYS for the key at a1. */
.macro take_key
#if KEY_IS_EXPANDED
    sw a1, SCHEDULE(sp)
    mv KEYS, a1
#else
    mv a0, sp
    call aes_expand_key
#endif
.endm

/* Sets KEYS again after a call. */
.macro find_keys
#if KEY_IS_EXPANDED
    lw KEYS, SCHEDULE(sp)
#endif
.endm

/* The start and the end of a function that works in its caller's frame. */
.macro enter_helper
#if KEY_IS_EXPANDED
    sw ra, RETURN_ADDRESS(sp)
#endif
    find_keys
.endm

.macro leave_helper
#if KEY_IS_EXPANDED
    lw ra, RETURN_ADDRESS(sp)
#endif
    ret
.endm

/* Copies 1 to 16 bytes. Changes t4 to t6. */
#ifdef ALIGNED_ACCESS_ONLY
/* From the end, by half words if both addresses are even. */
.macro copy_short to, from, size
    add t4, \from, \size
    add t5, \to, \size
.Lbyte\@:
    or t6, t4, t5
    or t6, t6, \from
    andi t6, t6, 1
    beqz t6, .Lhalf\@
    lbu t6, -1(t4)
    sb t6, -1(t5)
    addi t4, t4, -1
    addi t5, t5, -1
    bne t4, \from, .Lbyte\@
    j .Lcopied\@
.Lhalf\@:
    lhu t6, -2(t4)
    sh t6, -2(t5)
    addi t4, t4, -2
    addi t5, t5, -2
    bne t4, \from, .Lhalf\@
.Lcopied\@:
.endm
#else
/* As pieces that may overlap, and may be misaligned. */
.macro copy_short to, from, size
    add t4, \from, \size
    add t5, \to, \size
    sltiu t6, \size, 4
    beqz t6, .Lwords\@
    lbu t6, 0(\from)
    sb t6, 0(\to)
    lbu t6, -1(t4)
    sb t6, -1(t5)
    sltiu t6, \size, 3
    bnez t6, .Lcopied\@
    lbu t6, 1(\from)
    sb t6, 1(\to)
    j .Lcopied\@
.Lwords\@:
    lw t6, 0(\from)
    sw t6, 0(\to)
    lw t6, -4(t4)
    sw t6, -4(t5)
    sltiu t6, \size, 9
    bnez t6, .Lcopied\@
    lw t6, 4(\from)
    sw t6, 4(\to)
    lw t6, -8(t4)
    sw t6, -8(t5)
.Lcopied\@:
.endm
#endif
