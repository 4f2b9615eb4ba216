/* For the start-up code of a core that runs `main` once. The loader has already zeroed .bss. */
/* clang-format off */
#ifndef START_H
#define START_H

#ifdef __riscv_32e
#define UPPER_REGISTERS
#define UPPER_SAVED_REGISTERS
#else
#define UPPER_REGISTERS ,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define UPPER_SAVED_REGISTERS ,18,19,20,21,22,23,24,25,26,27
#endif

.macro start_up
    .section .vectors, "ax"
    /* Every core starts at 0x80, past where Ibex keeps its trap vectors. */
    .skip 0x80

    .globl _start
    .type _start, @function
_start:
    /* The operation saves registers that it never wrote, so give them a known value. */
    .irp n, 1,3,4,5,6,7,8,9,10,11,12,13,14,15 UPPER_REGISTERS
    li x\n, \n
    .endr
    la sp, stack_top
.endm

.macro call_main_and_halt
    call main

    /* Code that breaks the calling convention would be quicker than any that can be used. */
    .irp n, 3,4,8,9 UPPER_SAVED_REGISTERS
    li t0, \n
    bne x\n, t0, callee_saved_register_changed
    .endr

    lui t0, %hi(halt_register)
    li t1, 1
    sw t1, %lo(halt_register)(t0)
1:  j 1b
    .size _start, . - _start

    .type callee_saved_register_changed, @function
callee_saved_register_changed:
    ebreak
    .size callee_saved_register_changed, . - callee_saved_register_changed
.endm

#endif
