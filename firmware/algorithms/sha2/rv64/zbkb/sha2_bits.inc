/* Rotations and byte order with Zbkb. */

#if SHA2_WORD_BITS == 32
#define ROTATE roriw
#define SHIFT srliw
#else
#define ROTATE rori
#define SHIFT srli
#endif

/* The XOR of x rotated right by a, by b, and rotated or shifted by c. */
.macro mix out, x, scratch, a, b, c, third_rotates
    ROTATE \out, \x, \a
    xor_term \out, ROTATE, \x, \b, \scratch
    .if \third_rotates
        xor_term \out, ROTATE, \x, \c, \scratch
    .else
        xor_term \out, SHIFT, \x, \c, \scratch
    .endif
.endm

.macro prepare_swap
.endm

/* From eight bytes in `first`, as `ld` gave them, to one big-endian word, or two. */
.macro to_words first, second
    .ifb \second
        rev8 \first, \first
    .else
        rev8 \second, \first
        srli \first, \second, 32
    .endif
.endm
