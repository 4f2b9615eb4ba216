/* Keccak-p[1600], four rounds in each pass. */
#include "keccak_round.inc"

.if KECCAK_ROUNDS % 4
    .error "KECCAK_ROUNDS must be a multiple of 4"
.endif

/* Every round but the last, which callers finish in the way that suits them. Links through t0.
 * Takes the state in STATE and leaves it in OTHER_STATE, both times with the parities and the kept
 * words in their registers. Changes every other register. */
function keccak_leading_rounds
    sw t0, LINK(sp)
    la t0, keccak_round_constants
    sw t0, NEXT_CONSTANTS(sp)
    .balign 4
1:  round STATE, 0
    round OTHER_STATE, 8
    round STATE, 16
    lw t0, NEXT_CONSTANTS(sp)
    addi t0, t0, 32
    sw t0, NEXT_CONSTANTS(sp)
    la t1, keccak_round_constants + 8 * KECCAK_ROUNDS
    beq t0, t1, 2f
    round OTHER_STATE, -8
    j 1b
2:  lw t0, LINK(sp)
    jr t0
end_function keccak_leading_rounds

#define CALLER_STATE CALLER_WORDS

/* From the caller's state at a0 to the frame or a register, and into the parities. */
.macro take_word
    get .Lkept, .Lhome, .Lword
    .if .Lkept
        .set .Lvalue, .Lkept
    .elseif .Lword < 10
        .set .Lvalue, .Lparity
    .else
        .set .Lvalue, D(0,0)
    .endif
    mem lw, .Lvalue, (4*.Lword), 10
    .if IS_COMPLEMENTED(.Lword)
        rri xori, .Lvalue, .Lvalue, -1
    .endif
    .if !.Lkept
        mem sw, .Lvalue, (STATE+4*.Lword)
    .endif
    .if .Lword >= 10
        rrr xor, .Lparity, .Lparity, .Lvalue
    .endif
.endm

function keccak_permute
    open_frame
    sw a0, CALLER_STATE(sp)
    for_words take_word
    jal t0, keccak_leading_rounds
    closing_round rows=5, destination=CALLER_STATE
    close_frame
    ret
end_function keccak_permute
