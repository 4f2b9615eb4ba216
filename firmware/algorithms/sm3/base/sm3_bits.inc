/* Rotations and byte order in base instructions. They clobber t2. SPARE is this file's to use. */

.macro rotate_left to, x, n
    srli t2, \x, 32-\n
    slli \to, \x, \n
    or \to, \to, t2
.endm

.macro xor_rotated to, x, n
    srli t2, \x, 32-\n
    xor \to, \to, t2
    slli t2, \x, \n
    xor \to, \to, t2
.endm

.macro prepare_swap
    li SPARE, 0x00ff00ff
.endm

.macro swap_bytes x
    and t2, \x, SPARE
    slli t2, t2, 8
    srli \x, \x, 8
    and \x, \x, SPARE
    or \x, \x, t2
    rotate_left \x, \x, 16
.endm

/* to = the constant rotated left by n. `is_new` says that it differs from the last. */
.macro rotated_constant to, constant, n, is_new
    li \to, ((\constant << \n) | (\constant >> (32 - \n))) & 0xffffffff
.endm
