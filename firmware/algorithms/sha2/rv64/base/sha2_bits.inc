/* Rotations and byte order in base instructions. */

/* The XOR of x rotated right by a, by b, and rotated or shifted by c. */
#if SHA2_WORD_BITS == 32
/* With x in both halves of a register, one shift rotates it. */
.macro mix out, x, scratch, a, b, c, third_rotates
    slli \scratch, \x, 32
    srli \out, \scratch, 32
    or SPARE, \scratch, \out
    srli \out, SPARE, \a
    xor_term \out, srli, SPARE, \b, \scratch
    .if \third_rotates
        xor_term \out, srli, SPARE, \c, \scratch
    .else
        xor_term \out, srliw, \x, \c, \scratch
    .endif
.endm
#else
.macro mix out, x, scratch, a, b, c, third_rotates
    srli \out, \x, \a
    xor_term \out, slli, \x, (64-\a), \scratch
    xor_term \out, srli, \x, \b, \scratch
    xor_term \out, slli, \x, (64-\b), \scratch
    xor_term \out, srli, \x, \c, \scratch
    .if \third_rotates
        xor_term \out, slli, \x, (64-\c), \scratch
    .endif
.endm
#endif

table sha2_swap_masks, 8
    .dword 0x00ff00ff00ff00ff, 0x0000ffff0000ffff
end_table sha2_swap_masks

.macro prepare_swap
    lui TERM, %hi(sha2_swap_masks)
    ld SPARE, %lo(sha2_swap_masks)(TERM)
    ld CARRIED, %lo(sha2_swap_masks + 8)(TERM)
.endm

.macro swap_fields x, mask, bits
    srli TERM, \x, \bits
    and \x, \x, \mask
    and TERM, TERM, \mask
    slli FREE, \x, \bits
    or \x, FREE, TERM
.endm

/* From eight bytes in `first`, as `ld` gave them, to one big-endian word, or two. */
.macro to_words first, second
    swap_fields \first, SPARE, 8
    swap_fields \first, CARRIED, 16
    .ifb \second
        srli TERM, \first, 32
        slli FREE, \first, 32
        or \first, FREE, TERM
    .else
        srli \second, \first, 32
    .endif
.endm
