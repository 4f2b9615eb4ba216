/* A round's operations on words with rori and andn, which Zbb and Zbkb both have. */

/* `andn` leaves nothing for lane complementing to save. */
#define COMPLEMENTED_LANES 0

.macro rotate_left rd, rs, amount, scratch
    rri rori, \rd, \rs, (32-\amount)
.endm

/* Chi on the five words in the registers .Lb. `finish` takes each term from register .Lout. */
.macro chi y, finish
    .irp x, 4, 3, 2, 1, 0
        chi_operands \x
        rrr andn, .Lout, .Lsecond, .Lfirst
        \finish \x
    .endr
.endm
