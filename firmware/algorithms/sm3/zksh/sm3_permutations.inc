.macro p0 x
    sm3p0 \x, \x
.endm

.macro p1 x
    sm3p1 \x, \x
.endm
