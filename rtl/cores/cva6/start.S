/* Reset and halt on CVA6. `main` runs twice on the same inputs: with cold caches, then with warm
 * ones. The loader has already zeroed .bss. */

    .section .vectors, "ax"
    .globl _start
    .type _start, @function
_start:
    jal run_main

    /* The harness takes the first pass's outputs once they have left the write buffer. */
    fence
    lui t0, %hi(repeat_register)
    sd zero, %lo(repeat_register)(t0)
    fence

    la a0, variables
    la a1, variables_end
    jal restore
    la a0, job
    ld a1, %lo(job_end_register)(t0)
    jal restore
    fence

    jal run_main

    fence
    lui t0, %hi(halt_register)
    li t1, 1
    sd t1, %lo(halt_register)(t0)
1:  j 1b
    .size _start, . - _start

/* Puts a0 to a1 back as it was at reset. The stores keep the data cache right, and neither they nor
 * the uncached loads bring a line into it. */
    .type restore, @function
restore:
    lui a2, %hi(ram_at_reset_offset)
    j 2f
1:  add a3, a0, a2
    ld a4, 0(a3)
    sd a4, 0(a0)
    addi a0, a0, 8
2:  bltu a0, a1, 1b
    ret
    .size restore, . - restore

    .type run_main, @function
run_main:
    csrw mscratch, ra
    /* The operation saves registers that it never wrote, so give them a known value. */
    .irp n, 3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    li x\n, \n
    .endr
    la sp, stack_top

    call main

    /* Code that breaks the calling convention would be quicker than any that can be used. */
    .irp n, 3,4,8,9,18,19,20,21,22,23,24,25,26,27
    li t0, \n
    bne x\n, t0, callee_saved_register_changed
    .endr

    csrr ra, mscratch
    ret
    .size run_main, . - run_main

    .type callee_saved_register_changed, @function
callee_saved_register_changed:
    ebreak
    .size callee_saved_register_changed, . - callee_saved_register_changed
