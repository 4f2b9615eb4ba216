/* The same memory map and layout as Ibex's, so that the same code lies in the same lines of flash. */
OUTPUT_ARCH(riscv)
ENTRY(_start)

MEMORY {
    program (rwx) : ORIGIN = 0x00100000, LENGTH = 256K
    stack   (rw)  : ORIGIN = 0x00140000, LENGTH = 256K
    buffers (rw)  : ORIGIN = 0x00180000, LENGTH = 1536K
}

stack_top = ORIGIN(stack) + LENGTH(stack);
job = ORIGIN(buffers);
halt_register = 0x00020008;

SECTIONS {
    .vectors : { KEEP(*(.vectors)) } > program

    .text   : SUBALIGN(4) { *(.text .text.*) } > program
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > program
    .data   : { *(.data .data.* .sdata .sdata.*) } > program
    .bss    : { *(.bss .bss.* .sbss .sbss.* COMMON) } > program

    /DISCARD/ : { *(.eh_frame .comment .note*) }
}
