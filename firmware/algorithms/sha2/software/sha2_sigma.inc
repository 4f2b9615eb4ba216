/* FIPS 180-4, equations 4.4 to 4.7 and 4.10 to 4.13, from rotations and shifts. */

/* to = the named function of x. May clobber TMP2. */
.macro sigma32 name, to, x
    .ifc \name, sum0
        mix32 \to, \x, 2, 13, 22, rotate
    .endif
    .ifc \name, sum1
        mix32 \to, \x, 6, 11, 25, rotate
    .endif
    .ifc \name, sig0
        mix32 \to, \x, 7, 18, 3, shift
    .endif
    .ifc \name, sig1
        mix32 \to, \x, 17, 19, 10, shift
    .endif
.endm

/* TMP1:TMP0 = the named function of high:low. May clobber TMP2. */
.macro sigma64 name, high, low
    .ifc \name, sum0
        mix64 \high, \low, 28, 34, 39, rotate
    .endif
    .ifc \name, sum1
        mix64 \high, \low, 14, 18, 41, rotate
    .endif
    .ifc \name, sig0
        mix64 \high, \low, 1, 8, 7, shift
    .endif
    .ifc \name, sig1
        mix64 \high, \low, 19, 61, 6, shift
    .endif
.endm
