/* FIPS 180-4, equations 4.4 to 4.7 and 4.10 to 4.13: Zknh has an instruction for each. */

.irp name, sum0, sum1, sig0, sig1
    .macro \name out, x, scratch
#if SHA2_WORD_BITS == 32
        sha256\name \out, \x
#else
        sha512\name \out, \x
#endif
    .endm
.endr
