.macro rotate_left x, amount, scratch
    srli \scratch, \x, 32-\amount
    slli \x, \x, \amount
    or \x, \x, \scratch
.endm
