/* The same steps for RV64, four lookups at a time. A deeper pipeline than Ibex's waits for a load's
 * result, and CVA6 also for a register that was just written. a2 is scratch as well. */

#define LANES a5, a6, a7, a2

/* Lane i = the address of the entry for row r_i of column c_i. */
.macro entry_addresses c0, c1, c2, c3, r0, r1, r2, r3, base, scale
    .irp step, 0, 1, 2
        address_step \step, a5, \base, \c0, \r0, \scale
        address_step \step, a6, \base, \c1, \r1, \scale
        address_step \step, a7, \base, \c2, \r2, \scale
        address_step \step, a2, \base, \c3, \r3, \scale
    .endr
.endm

.macro sub_bytes c0, c1, c2, c3, turn, base, offset, scale
    entry_addresses \c0, \c1, \c2, \c3, \turn, (\turn+1), (\turn+2), ((\turn+3)&3), \base, \scale
    .irp lane, LANES
        lbu \lane, \offset(\lane)
    .endr
.endm

.macro add_row y0, y1, y2, y3, k0, k1, k2, k3, x0, x1, x2, x3, row
    entry_addresses \x0, \x1, \x2, \x3, \row, \row, \row, \row, a4, 2
    .irp lane, LANES
        lw \lane, T_TABLES + 1024 * \row(\lane)
    .endr
    xor_blocks \y0, \y1, \y2, \y3, \k0, \k1, \k2, \k3, LANES
.endm

.purgem aes_round
.macro aes_round y0, y1, y2, y3, k0, k1, k2, k3, x0, x1, x2, x3
    add_row \y0, \y1, \y2, \y3, \k0, \k1, \k2, \k3, \x0, \x1, \x2, \x3, 0
    add_row \y0, \y1, \y2, \y3, \y0, \y1, \y2, \y3, \x1, \x2, \x3, \x0, 1
    add_row \y0, \y1, \y2, \y3, \y0, \y1, \y2, \y3, \x2, \x3, \x0, \x1, 2
    add_row \y0, \y1, \y2, \y3, \y0, \y1, \y2, \y3, \x3, \x0, \x1, \x2, 3
.endm

.purgem look_up
.macro look_up to, sum, a, b, c, d, turn, sbox:vararg
    sub_bytes \a, \b, \c, \d, \turn, \sbox
    xor \to, \sum, a5
    slli a6, a6, 8
    slli a7, a7, 16
    slli a2, a2, 24
    xor a5, a6, a7
    xor a6, a5, a2
    xor \to, \to, a6
.endm

.purgem aes_unmix
.macro aes_unmix to, word
    sub_bytes \word, \word, \word, \word, 0, KEY_SBOX
    .irp lane, LANES
        slli \lane, \lane, 2
    .endr
    .irp lane, LANES
        add \lane, \lane, a4
    .endr
    .set .Ltable, T_TABLES
    .irp lane, LANES
        lw \lane, .Ltable(\lane)
        .set .Ltable, .Ltable + 1024
    .endr
    xor \to, a5, a6
    xor a5, a7, a2
    xor \to, \to, a5
.endm
