/* The 128 constants of the key schedule, in the lanes of cipher.h. They are the states of the shift
 * register x^7 + x^3 + 1 from 1011010. */
#include "assembly.h"

.globl hight_deltas
table hight_deltas
    .set state, 0x5a
    .rept 32
        .irp i, 0, 1, 2, 3
            .set delta\i, state
            .set state, (state >> 1) | (((state ^ (state >> 3)) & 1) << 6)
        .endr
        .half delta0, delta2, delta1, delta3
    .endr
end_table hight_deltas
