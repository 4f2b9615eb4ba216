/* The constants of iota for the last KECCAK_ROUNDS rounds (FIPS 202, sections 3.2.5 and 3.3). */
#include "assembly.h"
#include "keccak.h"

/* Bit 2^j - 1 of a constant, for j from 0 to 6, is the next output of an LFSR with the polynomial
 * x^8 + x^6 + x^5 + x^4 + 1. Interleaved, bit 0 is in the even word and the rest in the odd one. */
.globl keccak_round_constants
table keccak_round_constants
    .set .Llfsr, 1
    .set .Lround, 0
    .rept 24
        .set .Leven, .Llfsr & 1
        .set .Lodd, 0
        .irp bit, 0, 1, 3, 7, 15, 31, 63
            .if \bit
                .set .Lodd, .Lodd | ((.Llfsr & 1) << (\bit / 2))
            .endif
            .set .Llfsr, (.Llfsr << 1) ^ ((.Llfsr >> 7) * 0x171)
        .endr
        .if .Lround >= 24 - KECCAK_ROUNDS
            .word .Leven, .Lodd
        .endif
        .set .Lround, .Lround + 1
    .endr
end_table keccak_round_constants
