.macro rotate_left x, amount, scratch
    rori \x, \x, 32-\amount
.endm
