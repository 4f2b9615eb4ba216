/* Reset, console and halt for a program of your own, on any of ISEbench's cores. It goes with
 * link.ld. The simulator's loader has already placed .data and zeroed .bss. */

#define CONSOLE 0x20000
#define HALT 0x20008

#if __riscv_xlen == 64
#define LOAD ld
#else
#define LOAD lw
#endif

    /* CVA6 starts at the beginning of RAM, and the other cores 0x80 later. */
    .section .vectors, "ax"
    j _start
    .org 0x80

    .globl _start
    .type _start, @function
_start:
    la sp, stack_top
    la s0, constructors
    la s1, constructors_end
    j 2f
1:  LOAD t0, 0(s0)
    jalr t0
    addi s0, s0, __riscv_xlen / 8
2:  bltu s0, s1, 1b

    li a0, 0
    li a1, 0
    call main
    tail _exit
    .size _start, . - _start

    .section .text._exit, "ax"
    .weak _exit
    .type _exit, @function
_exit:
    li t0, HALT
    li t1, 1
    sw t1, 0(t0)
1:  j 1b
    .size _exit, . - _exit

    .section .text.putchar, "ax"
    .weak putchar
    .type putchar, @function
putchar:
    li t0, CONSOLE
    sw a0, 0(t0)
    ret
    .size putchar, . - putchar
