/* A round of Keccak-p[1600] (FIPS 202, section 3.2) in one pass over the state.
 *
 * The even or the odd words of an output row depend on only five input words, so a round is ten
 * half rows. Each word is loaded once and stored once, unless it is kept in a register, and the
 * next round's parities are summed on the way out. */
#include "keccak_frame.inc"

/* The array .Lrho has each lane's offset, by algorithm 2. */
put .Lrho, 0, 0
.set .Lx, 1
.set .Ly, 0
.set .Lt, 0
.rept 24
    .set .Loffset, ((.Lt + 1) * (.Lt + 2) / 2) % 64
    put .Lrho, (.Lx+5*.Ly), .Loffset
    .set .Lnext_y, (2 * .Lx + 3 * .Ly) % 5
    .set .Lx, .Ly
    .set .Ly, .Lnext_y
    .set .Lt, .Lt + 1
.endr

/* Bit x says that complemented lanes leave column x's parity inverted, or theta's effect on it. */
.set .Lflipped_parities, 0
.irp y, 0, 1, 2, 3, 4
    .set .Lflipped_parities, .Lflipped_parities ^ ((COMPLEMENTED_LANES >> (5 * \y)) & 0x1f)
.endr
.set .Lflipped_effects, ((.Lflipped_parities * 0x21) >> 4) ^ ((.Lflipped_parities * 0x21) >> 1)

/* Steps that a variant may have as single instructions. Its `chi` then gives whole outputs. */
#ifndef KECCAK_FUSED_STEPS
.macro xor_rol1 rd, plain, rotated, scratch
    rotate_left \rd, \rotated, 1, \scratch
    rrr xor, \rd, \rd, \plain
.endm
.macro rol_xor rd, rs1, rs2, amount, scratch
    rrr xor, \rd, \rs1, \rs2
    .if \amount
        rotate_left \rd, \rd, \amount, \scratch
    .endif
.endm
#endif

/* D[x] = C[x - 1] ^ (C[x + 1] rotated by one). */
.macro even_effects scratch, columns:vararg
    .irp x, \columns
        .set .Lleft, (\x + 4) % 5
        .set .Lright, (\x + 1) % 5
        xor_rol1 D(\x,0), C(.Lleft,0), C(.Lright,1), \scratch
    .endr
.endm
.macro odd_effects columns:vararg
    .irp x, \columns
        .set .Lleft, (\x + 4) % 5
        .set .Lright, (\x + 1) % 5
        rrr xor, D(\x,1), C(.Lleft,1), C(.Lright,0)
    .endr
.endm

/* Chooses half h of output row y, and the registers for its five inputs and for scratch. */
.macro begin_half_row y, h, b0, b1, b2, b3, b4, scratch
    .set .Ly, \y
    .set .Lh, \h
    put .Lb, 0, \b0
    put .Lb, 1, \b1
    put .Lb, 2, \b2
    put .Lb, 3, \b3
    put .Lb, 4, \b4
    .set .Lscratch, \scratch
    .set .Lflipped, 0
    .set .Lwanted, (COMPLEMENTED_LANES >> (5 * \y)) & 0x1f
.endm

/* Theta, rho and pi, for those inputs that are in registers (kept = 1) or else for the others. */
.macro gather kept
    .irp x, 0, 1, 2, 3, 4
        .set .Lcolumn, (\x + 3 * .Ly) % 5
        get .Loffset, .Lrho, (.Lcolumn+5*\x)
        .set .Lhalf, .Lh ^ (.Loffset & 1)
        .set .Lword, WORD(.Lcolumn,\x,.Lhalf)
        get .Lsource, .Lhome, .Lword
        .if \kept == !!.Lsource
            get .Lb, .Lb, \x
            .if \kept == 0
                .set .Lsource, .Lscratch
                mem lw, .Lsource, (.Lfrom+4*.Lword)
            .endif
            .set .Lamount, (.Loffset + 1 - .Lh) / 2
            rol_xor .Lb, .Lsource, D(.Lcolumn,.Lhalf), .Lamount, .Lscratch
            .set .Lflip, (IS_COMPLEMENTED(.Lword) ^ (.Lflipped_effects >> .Lcolumn)) & 1
            .set .Lflipped, .Lflipped | (.Lflip << \x)
        .endif
    .endr
.endm

/* The registers for the term ~first & second of output x. An output that is kept, or that starts a
 * parity, is made in the register where it stays. */
.macro chi_operands x
    .set .Lnext, (\x + 1) % 5
    get .Lfirst, .Lb, .Lnext
    .set .Lnext, (\x + 2) % 5
    get .Lsecond, .Lb, .Lnext
    .set .Lword, WORD(\x,.Ly,.Lh)
    get .Lout, .Lhome, .Lword
    .set .Lis_kept, .Lout && .Lmay_keep
    .if (.Lunstarted >> .Lh) & 1
        .set .Lout, C(\x,.Lh)
    .elseif !.Lis_kept
        .set .Lout, .Lscratch
    .endif
.endm

/* The rest of chi, and iota. Output 0 comes after all that need input 4, whose register is free. */
.macro complete_word x
#ifndef KECCAK_FUSED_STEPS
    get .Lb, .Lb, \x
    rrr xor, .Lout, .Lout, .Lb
#endif
    .if \x == 0 && .Ly == 0
        mem lw, .Lb4, NEXT_CONSTANTS
        mem lw, .Lb4, (.Lconstant+4*.Lh), .Lb4
        rrr xor, .Lout, .Lout, .Lb4
    .endif
.endm

/* With a three-way XOR, a kept word waits for the word below it, and both go in at once. All kept
 * words are odd, and the odd rows come in order. The array .Lwaiting has its register, or 0. */
.irp x, 0, 1, 2, 3, 4
    put .Lwaiting, \x, 0
.endr
.macro add_to_parity x
#ifdef KECCAK_FUSED_STEPS
    get .Labove, .Lwaiting, \x
    .if .Labove
        rrrr sha3.xor3, C(\x,.Lh), C(\x,.Lh), .Labove, .Lout
        put .Lwaiting, \x, 0
        .exitm
    .elseif .Lis_kept && .Ly < 4
        put .Lwaiting, \x, .Lout
        .exitm
    .endif
#endif
    rrr xor, C(\x,.Lh), C(\x,.Lh), .Lout
.endm

.macro pass_word_on x
    complete_word \x
    .if !.Lis_kept
        mem sw, .Lout, (.Lto+4*.Lword)
    .endif
    .if ((.Lunstarted >> .Lh) & 1) == 0
        add_to_parity \x
    .endif
.endm

.macro finish_half_row
    gather kept=0
    chi .Ly, pass_word_on
    .set .Lunstarted, .Lunstarted & ~(1 << .Lh)
.endm

.macro half_row arguments:vararg
    begin_half_row \arguments
    gather kept=1
    finish_half_row
.endm

/* Reads the copy of the state at offset `from`, and writes the other. `constant` is the offset of
 * its round constant from the pointer in NEXT_CONSTANTS.
 *
 * A half row borrows registers that are idle at the time: those of the odd parities until these
 * start, of kept words between their use and their return, and of effects after their last use. */
.macro round from, constant
    .set .Lfrom, \from
    .set .Lto, STATE + OTHER_STATE - \from
    .set .Lconstant, \constant
    .set .Lmay_keep, 1
    .set .Lunstarted, 3 /* bit h: the parities of half h have no word yet */

    even_effects D(0,1), 0, 2, 3, 4
    odd_effects 0, 1, 2
    begin_half_row 1, 0, C(2,1), C(3,1), C(0,1), C(1,1), C(4,1), C(1,0)
    gather kept=1
    even_effects C(1,0), 1
    odd_effects 3, 4
    finish_half_row

    half_row 0, 0, C(0,1), C(1,1), C(2,1), C(3,1), C(4,1), W(0)
    half_row 2, 0, C(0,1), C(1,1), C(2,1), C(3,1), C(4,1), W(0)
    half_row 3, 0, C(0,1), C(1,1), C(2,1), C(3,1), C(4,1), W(0)
    half_row 4, 0, C(0,1), C(1,1), C(2,1), C(3,1), C(4,1), W(0)
    half_row 0, 1, W(1),   W(2),   W(3),   W(4),   W(0),   C(0,1)
    half_row 1, 1, W(1),   W(2),   W(3),   W(4),   W(5),   W(0)
    half_row 2, 1, W(4),   W(5),   W(6),   D(1,0), W(3),   W(1)
    half_row 3, 1, RA,     D(0,1), D(1,0), D(2,0), W(6),   W(5)
    half_row 4, 1, D(2,0), D(2,1), D(3,0), D(0,0), D(1,1), D(0,1)
.endm

.macro deliver_word x
    complete_word \x
    .if .Lto_caller
        .if IS_COMPLEMENTED(.Lword)
            rri xori, .Lout, .Lout, -1
        .endif
        mem sw, .Lout, (4*.Lword), C(1,0)
    .else
        mem sw, .Lout, (STATE+4*.Lword)
    .endif
.endm

/* The round after keccak_leading_rounds, when no other follows and no parities are needed. Stores
 * the first `rows` rows in STATE or, free of lane complementing, at the address that the frame
 * holds at offset `destination`. */
.macro closing_round rows, destination=0
    .set .Lfrom, OTHER_STATE
    .set .Lconstant, -8
    .set .Lmay_keep, 0
    .set .Lunstarted, 0
    .set .Lto_caller, \destination

    even_effects D(0,1), 0, 2, 3, 4
    odd_effects 0, 1, 2
    /* The three kept words that stand in the way of D move to parities that have been used up. */
    move_home WORD(0,2,1), C(0,1)
    move_home WORD(1,3,1), C(1,1)
    move_home WORD(2,4,1), C(4,1)
    even_effects C(1,0), 1
    odd_effects 3, 4

    .if .Lto_caller
        mem lw, C(1,0), \destination
    .endif
    .irp y, 0, 1, 2, 3, 4
        .if \y < \rows
            .irp h, 0, 1
                begin_half_row \y, \h, C(0,0), C(2,0), C(3,0), C(4,0), C(2,1), C(3,1)
                gather kept=1
                gather kept=0
                chi \y, deliver_word
            .endr
        .endif
    .endr
    for_kept_words set_home
.endm

.macro move_home word, register
    get .Lsource, .Lhome, \word
    rri addi, \register, .Lsource, 0
    set_home \word, \register
.endm
