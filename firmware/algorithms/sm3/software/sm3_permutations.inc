/* P0 and P1 (section 4.4) in place, from rotations. They clobber t0 and t2. */

.macro permutation x, a, b
    rotate_left t0, \x, \a
    xor_rotated t0, \x, \b
    xor \x, \x, t0
.endm

.macro p0 x
    permutation \x, 9, 17
.endm

.macro p1 x
    permutation \x, 15, 23
.endm
