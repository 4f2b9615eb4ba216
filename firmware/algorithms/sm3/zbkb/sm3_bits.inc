/* base/sm3_bits.inc with Zbkb or Zbb. */

.macro rotate_left to, x, n
    rori \to, \x, (32 - \n) & 31
.endm

.macro xor_rotated to, x, n
    rotate_left t2, \x, \n
    xor \to, \to, t2
.endm

.macro prepare_swap
.endm

.macro swap_bytes x
    rev8 \x, \x
.endm

.macro rotated_constant to, constant, n, is_new
    .if \is_new
        li SPARE, \constant
    .endif
    rotate_left \to, SPARE, \n
.endm
