/* For assembly sources. A routine gets a section of its own, so that it is linked only when used,
 * and a type and size, by which the profiler knows it. */
/* clang-format off */
#ifndef ASSEMBLY_H
#define ASSEMBLY_H

.macro local_function name
    .section .text.\name, "ax"
    .type \name, @function
\name:
.endm

.macro function name
    .globl \name
    local_function \name
.endm

.macro end_function name
    .size \name, . - \name
.endm

.macro table name, alignment=4
    .section .rodata.\name, "a"
    .balign \alignment
    .type \name, @object
\name:
.endm

.macro end_table name
    .size \name, . - \name
.endm

#endif
