/* The linear layer on interleaved lanes: 38 instructions with Zbkb or Zbb, and 74 without. */

/* rd = rs ^ ror(x, amount) */
.macro xor_rotated_half rd, rs, x, amount
    .set .Lamount, (\amount) & 31
    .if .Lamount == 0
        xor \rd, \rs, \x
    .elseif HAS_ROTATIONS
        rori T, \x, .Lamount
        xor \rd, \rs, T
    .else
        srli T, \x, .Lamount
        xor \rd, \rs, T
        slli T, \x, 32 - .Lamount
        xor \rd, \rd, T
    .endif
.endm

/* The same on lanes. An odd amount makes the even bits odd and the odd ones even. */
.macro xor_rotated rd_even, rd_odd, rs_even, rs_odd, x_even, x_odd, amount
    .if (\amount) % 2 == 0
        xor_rotated_half \rd_even, \rs_even, \x_even, (\amount)/2
        xor_rotated_half \rd_odd, \rs_odd, \x_odd, (\amount)/2
    .else
        xor_rotated_half \rd_even, \rs_even, \x_odd, (\amount)/2+ASCON_ODD_ROTATION
        xor_rotated_half \rd_odd, \rs_odd, \x_even, (\amount)/2+1-ASCON_ODD_ROTATION
    .endif
.endm

/* (low, high) = x ^ ror(x ^ ror(x, b - a), a), for x = (source, high). */
.macro diffuse index, a, b, low, high, source
    xor_rotated U, V, \source, \high, \source, \high, \b-\a
    xor_rotated \low, \high, \source, \high, U, V, \a
.endm
