/* The routines of field.h, on numbers in memory. */
#include "field.inc"

.macro binary name, operation
    function \name
    load a1, 0, R
    load a2, 0, S
    load_constant
    \operation T, R, S
    store a0, 0, T
    ret
    end_function \name
.endm

binary field_multiply, product
binary field_add, sum
binary field_subtract, difference

function field_square
    load a1, 0, R
    load_constant
    product T, R, R
    store a0, 0, T
    ret
end_function field_square

function field_halve
    load a1, 0, R
    half R, R
    store a0, 0, R
    ret
end_function field_halve
