/* For a core that traps on a misaligned load: unless the key at a1 is aligned, copies it to the
 * schedule at a0 and points a1 there. Changes t0 to t2. */
.macro align_key alignment
    andi t0, a1, \alignment - 1
    bnez t0, .Lcopy\@
.Laligned\@:
    .subsection 1
.Lcopy\@:
    mv t0, a0
    addi t2, a1, AES_KEY_BITS / 8
.Lbyte\@:
    lbu t1, 0(a1)
    addi a1, a1, 1
    addi t0, t0, 1
    sb t1, -1(t0)
    bne a1, t2, .Lbyte\@
    mv a1, a0
    j .Laligned\@
    .subsection 0
.endm

/* In place of `end_function`, so that the function's size includes that copy. */
.macro end_expansion name
    .subsection 1
    end_function \name
.endm
