/* FIPS 180-4, equations 4.4 to 4.7 and 4.10 to 4.13, from rotations and shifts. */

.macro define_sigma name, a, b, c, third_rotates
    .macro \name out, x, scratch
        mix \out, \x, \scratch, \a, \b, \c, \third_rotates
    .endm
.endm

#if SHA2_WORD_BITS == 32
define_sigma sum0, 2, 13, 22, 1
define_sigma sum1, 6, 11, 25, 1
define_sigma sig0, 7, 18, 3, 0
define_sigma sig1, 17, 19, 10, 0
#else
define_sigma sum0, 28, 34, 39, 1
define_sigma sum1, 14, 18, 41, 1
define_sigma sig0, 1, 8, 7, 0
define_sigma sig1, 19, 61, 6, 0
#endif
