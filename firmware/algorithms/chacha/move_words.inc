/* Loads or stores registers from `start` upwards. */
.macro move_words instruction, start, base, registers:vararg
    .set offset, \start
    .irp x, \registers
        \instruction \x, offset(\base)
        .set offset, offset + 4
    .endr
.endm
