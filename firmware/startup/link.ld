/* For a program of your own, on any of ISEbench's cores. See docs/own-code.md. */
OUTPUT_ARCH(riscv)
ENTRY(_start)

/* The stack has the second MiB to itself. */
MEMORY {
    program (rwx) : ORIGIN = 0x00100000, LENGTH = 1M
    stack   (rw)  : ORIGIN = 0x00200000, LENGTH = 1M
}

PHDRS {
    fixed     PT_LOAD FLAGS(5);
    variables PT_LOAD FLAGS(6);
}

stack_top = ORIGIN(stack) + LENGTH(stack);

SECTIONS {
    .vectors : { KEEP(*(.vectors)) } > program :fixed

    /* Every function starts on a word, as in ISEbench's own firmware, so that editing one does not
     * change the timing of the next. */
    .text : SUBALIGN(4) { *(.text .text.*) } > program

    /* Sections that are not writable are what --memory puts in flash. */
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > program

    .init_array : {
        constructors = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        constructors_end = .;
    } > program :variables
    .data : { *(.data .data.* .sdata .sdata.*) } > program
    .bss  : { *(.bss .bss.* .sbss .sbss.* COMMON) } > program

    /DISCARD/ : { *(.eh_frame .comment .note*) }
}
