/* The routines of field.h and field25519.h, on numbers in memory. */
#include "field.inc"

.macro load_operands
    load a1, 0, R
    load a2, 0, S
    load_constant
.endm

.macro store_and_end name
    store a0, 0, T
    ret
    end_function \name
.endm

function field_multiply
    load_operands
    product T, R, S, s7
store_and_end field_multiply

function field_square
    load a1, 0, R
    load_constant
    product T, R, R, s7
store_and_end field_square

function field_add
    load_operands
    sum T, R, S
store_and_end field_add

function field_subtract
    load_operands
    difference T, R, S
store_and_end field_subtract

function field_add_a24_times
    load_operands
    sum_a24_times T, R, S, s7
store_and_end field_add_a24_times

/* The difference's address is in a3, which is a limb of T. */
formula field_add_subtract, 0
    mv ra, a3
    load_operands
    sum T, R, S
    store a0, 0, T
    difference T, R, S
    store ra, 0, T
end_formula field_add_subtract
