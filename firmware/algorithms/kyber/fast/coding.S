/* Between polynomials and bytes. A pass takes 32 coefficients, which fill whole words at any width,
 * so the assembler works out where each one lies. */
#include "lanes.inc"

#define OUT a0
#define IN a1
#define END a2
#define WORD a4 /* of the bytes, being filled or emptied */
#define LOW a6
#define HIGH a7

/* Runs `action bits` 16 times in each pass, with the word's offset in .Lpair and the count of bits
 * before it in .Lbit. `words` is the register that walks the polynomial, and `bytes` the other. */
.macro for_pairs action, bits, words, bytes
    addi END, \words, POLY_BYTES
    .balign 4
1:  .set .Lpair, 0
    .rept 16
        .set .Lbit, .Lpair / 2 * \bits
        \action \bits
        .set .Lpair, .Lpair + 4
    .endr
    addi \words, \words, 16 * 4
    addi \bytes, \bytes, 4 * \bits
    bne \words, END, 1b
    ret
.endm

.macro put_bits x, bits
    .set .Lshift, .Lbit % 32
    .if .Lshift == 0
        mv WORD, \x
    .else
        slli SCRATCH, \x, .Lshift
        or WORD, WORD, SCRATCH
    .endif
    .if .Lshift + \bits >= 32
        sw WORD, .Lbit / 32 * 4(OUT)
    .endif
    .if .Lshift + \bits > 32
        srli WORD, \x, 32 - .Lshift
    .endif
    .set .Lbit, .Lbit + \bits
.endm

/* Sets `to` to the next bits, and perhaps others above them. */
.macro take_bits to, bits
    .set .Lshift, .Lbit % 32
    .if .Lshift == 0
        lw WORD, .Lbit / 32 * 4(IN)
    .endif
    srli \to, WORD, .Lshift
    .if .Lshift + \bits > 32
        lw WORD, .Lbit / 32 * 4 + 4(IN)
        slli SCRATCH, WORD, 32 - .Lshift
        or \to, \to, SCRATCH
    .endif
    .set .Lbit, .Lbit + \bits
.endm

.macro compress_pair bits
    .if .Lbit % 32 == 0
        load_compressed WORD, HIGH, .Lpair, IN, \bits
        .set .Lbit, .Lbit + \bits
    .else
        load_compressed LOW, HIGH, .Lpair, IN, \bits
        put_bits LOW, \bits
    .endif
    put_bits HIGH, \bits
.endm

function poly_encode
    prepare_compress 12
    for_pairs compress_pair, 12, IN, OUT
end_function poly_encode

.macro decode_pair bits
    take_bits LOW, 24
    slli HIGH, LOW, 4
    and LOW, LOW, CONSTANT_0
    and HIGH, HIGH, CONSTANT_2
    or LOW, LOW, HIGH
    lanes_from_12_bits LOW
    sw LOW, .Lpair(OUT)
.endm

function poly_decode
    li CONSTANT_0, 0xfff
    li CONSTANT_2, 0xfff << 16
    prepare_decode
    for_pairs decode_pair, 12, OUT, IN
end_function poly_decode

/* Up to 4 bits, q times a value fits a lane, so one product serves both. */
.macro decompress_pair bits
    .if \bits <= 4
        take_bits LOW, (2*\bits)
        slli HIGH, LOW, 16 - \bits
        andi LOW, LOW, (1 << \bits) - 1
        or LOW, LOW, HIGH
        and LOW, LOW, CONSTANT_2
        mul LOW, LOW, CONSTANT_0
        .if \bits > 1
            add LOW, LOW, CONSTANT_1
            srli LOW, LOW, \bits
            and LOW, LOW, CONSTANT_3
        .endif
        sw LOW, .Lpair(OUT)
    .else
        .irp lane, 0, 2
            take_bits LOW, \bits
            andi LOW, LOW, (1 << \bits) - 1
            mul LOW, LOW, CONSTANT_0
            addi LOW, LOW, 1 << (\bits - 1)
            srli LOW, LOW, \bits
            sh LOW, .Lpair + \lane(OUT)
        .endr
    .endif
.endm

.macro prepare_decompress bits
    .if \bits == 1
        li CONSTANT_0, (KYBER_Q + 1) / 2
    .else
        li CONSTANT_0, KYBER_Q
    .endif
    .if \bits <= 4
        li CONSTANT_1, IN_BOTH_LANES(1 << (\bits - 1))
        li CONSTANT_2, IN_BOTH_LANES((1 << \bits) - 1)
        li CONSTANT_3, IN_BOTH_LANES(0xfff)
    .endif
.endm

.irp bits, 1, 4, 5, 10, 11
function poly_compress_\bits
    prepare_compress \bits
    for_pairs compress_pair, \bits, IN, OUT
end_function poly_compress_\bits

function poly_decompress_\bits
    prepare_decompress \bits
    for_pairs decompress_pair, \bits, OUT, IN
end_function poly_decompress_\bits
.endr

/* LOW has the bits that are counted together. */
.macro cbd_pair eta, counted
    .if .Lbit % \counted != 0
        srli LOW, LOW, 4 * \eta
    .else
        .if \counted == 32
            lw LOW, .Lbit / 8(IN)
        .else
            take_bits LOW, \counted
        .endif
        cbd_count LOW, \eta, HIGH
    .endif
    cbd_lanes HIGH, LOW, \eta
    sw HIGH, .Lpair(OUT)
.endm

.macro cbd eta, counted
.macro cbd_pair_\eta bits
    cbd_pair \eta, \counted
.endm
function sample_cbd\eta
    prepare_cbd \eta
    for_pairs cbd_pair_\eta, (2*\eta), OUT, IN
end_function sample_cbd\eta
.endm

cbd 2, counted=32
cbd 3, counted=24
