/* Words of a caller's buffer, which may have any alignment. Where the core splits a misaligned
 * access in hardware, these are plain loads and stores. For any other core the build defines
 * ALIGNED_ACCESS_ONLY, and they test the address and move the bytes of a misaligned word singly. */
#ifndef UNALIGNED_H
#define UNALIGNED_H

#ifdef __ASSEMBLER__
/* clang-format off */

/* Copies the bytes from `from` up to `end`, at least one, and advances `to` and `from`. */
.macro copy_each_byte to, from, end, scratch
.Lcopy_byte\@:
    lbu \scratch, 0(\from)
    sb \scratch, 0(\to)
    addi \from, \from, 1
    addi \to, \to, 1
    bne \from, \end, .Lcopy_byte\@
.endm

/* Unless the `size` bytes at `pointer` are aligned, copies them to the frame at `offset` and points
 * there. Changes `to`, `end` and `scratch`. */
.macro align_input pointer, size, offset, to, end, scratch
#ifdef ALIGNED_ACCESS_ONLY
    andi \scratch, \pointer, 3
    beqz \scratch, .Laligned\@
    addi \to, sp, \offset
    addi \end, \pointer, \size
    copy_each_byte \to, \pointer, \end, \scratch
    addi \pointer, sp, \offset
.Laligned\@:
#endif
.endm

.macro consecutive_words instruction, offset, base, registers:vararg
    .set .Lconsecutive, \offset
    .irp register, \registers
        .ifnb \register
            \instruction \register, .Lconsecutive(\base)
            .set .Lconsecutive, .Lconsecutive + 4
        .endif
    .endr
.endm

/* Loads (lw) or stores (sw) two to four registers, none of them `base`. Changes `scratch`, which in
 * a load may be the third of them. Misaligned words pass through 16 further bytes of stack. */
.macro unaligned_words instruction, scratch, offset, base, first, second, others:vararg
#ifdef ALIGNED_ACCESS_ONLY
    .ifnc \base, sp
        .set .Lunaligned_bytes, 8
        .irp register, \others
            .ifnb \register
                .set .Lunaligned_bytes, .Lunaligned_bytes + 4
            .endif
        .endr
        andi \scratch, \base, 3
        beqz \scratch, .Laligned\@
        addi sp, sp, -16
        .ifc \instruction, sw
            consecutive_words sw, 0, sp, \first, \second, \others
        .endif
        addi \first, \base, \offset + .Lunaligned_bytes
        addi \second, sp, .Lunaligned_bytes
.Lbyte\@:
        .ifc \instruction, sw
            lbu \scratch, -1(\second)
            sb \scratch, -1(\first)
        .else
            lbu \scratch, -1(\first)
            sb \scratch, -1(\second)
        .endif
        addi \first, \first, -1
        addi \second, \second, -1
        bne \second, sp, .Lbyte\@
        consecutive_words lw, 0, sp, \first, \second, \others
        addi sp, sp, 16
        j .Lmoved\@
.Laligned\@:
    .endif
#endif
    consecutive_words \instruction, \offset, \base, \first, \second, \others
.Lmoved\@:
.endm

/* clang-format on */
#else

#include "bytes.h"

#ifdef ALIGNED_ACCESS_ONLY
ALWAYS_INLINE uint32_t load_any_word(const uint8_t *p) {
    return __builtin_expect((uintptr_t)p % 4 == 0, 1) ? *(const buffer_word *)p : load32_le(p);
}

ALWAYS_INLINE void store_any_word(uint8_t *p, uint32_t x) {
    if (__builtin_expect((uintptr_t)p % 4 == 0, 1)) {
        *(buffer_word *)p = x;
    } else {
        for (unsigned i = 0; i != 4; i++) p[i] = (uint8_t)(x >> 8 * i);
    }
}
#else
/* In assembly, since C would split an access that may be misaligned into bytes. */
ALWAYS_INLINE uint32_t load_any_word(const uint8_t *p) {
    uint32_t x;
    __asm__("lw %0, %1" : "=r"(x) : "m"(*(const uint8_t (*)[4])p));
    return x;
}

ALWAYS_INLINE void store_any_word(uint8_t *p, uint32_t x) {
    __asm__("sw %1, %0" : "=m"(*(uint8_t (*)[4])p) : "r"(x));
}
#endif

#endif
#endif
