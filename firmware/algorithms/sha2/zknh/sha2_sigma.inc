/* The sigma functions with Zknh. The interface is that of software/sha2_sigma.inc. */

.macro sigma32 name, to, x
    sha256\name \to, \x
.endm

.macro by_halves upper, lower, high, low
    \lower TMP0, \low, \high
    \upper TMP1, \high, \low
.endm

.macro sigma64 name, high, low
    .ifc \name, sum0
        by_halves sha512sum0r, sha512sum0r, \high, \low
    .endif
    .ifc \name, sum1
        by_halves sha512sum1r, sha512sum1r, \high, \low
    .endif
    .ifc \name, sig0
        by_halves sha512sig0h, sha512sig0l, \high, \low
    .endif
    .ifc \name, sig1
        by_halves sha512sig1h, sha512sig1l, \high, \low
    .endif
.endm
