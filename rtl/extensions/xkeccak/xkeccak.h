/* XKeccak for C and assembly. The unit holds one sponge (FIPS 202, section 4): the 200 bytes of its
 * state in the standard's order, and a mode. The state is unknown until the first keccak.init.
 *
 *   bits 7:0 of a mode    the position in bytes, a multiple of 4. From 200 on there is no state:
 *                         a squeeze gives 0, and an absorb is lost.
 *   bits 15:8             the rate in bytes, a multiple of 8, or 0 for no permutation but
 * keccak.run bit 16                12 rounds in place of 24
 *
 *   keccak.init rs1       clears the state and sets the mode
 *   keccak.seek rs1       sets the mode
 *   keccak.tell rd        reads the mode
 *   keccak.absorb rs1     XORs a word into the state at the position, and moves on
 *   keccak.squeeze rd     reads the word at the position, and moves on
 *   keccak.run            permutes, and goes to position 0
 *
 * An absorb or a squeeze at the position that equals the rate does a keccak.run first. So each is
 * an endless stream of words, and no permutation is made before it is needed. */
#ifndef XKECCAK_H
#define XKECCAK_H

#define XKECCAK_MODE(rate_bytes, position_bytes) (((rate_bytes) << 8) | (position_bytes))
#define XKECCAK_POSITION 0xff
#define XKECCAK_12_ROUNDS 0x10000

/* The mode, then the state. */
#define XKECCAK_SAVED_WORDS 51

#ifdef __ASSEMBLER__
/* clang-format off */
.macro keccak.init rs1
    .insn r 0x5b, 0, 0, x0, \rs1, x0
.endm

.macro keccak.seek rs1
    .insn r 0x5b, 0, 1, x0, \rs1, x0
.endm

.macro keccak.absorb rs1
    .insn r 0x5b, 0, 2, x0, \rs1, x0
.endm

.macro keccak.squeeze rd
    .insn r 0x5b, 0, 3, \rd, x0, x0
.endm

.macro keccak.tell rd
    .insn r 0x5b, 0, 4, \rd, x0, x0
.endm

.macro keccak.run
    .insn r 0x5b, 0, 5, x0, x0, x0
.endm

/* These two move the whole sponge to and from the words at `base`. They change t0 and t1. */
.macro xkeccak_save base
    keccak.tell t1
    sw t1, 0(\base)
    keccak.seek x0
    .set .Lxkeccak_offset, 4
    .rept XKECCAK_SAVED_WORDS - 1
        keccak.squeeze t0
        sw t0, .Lxkeccak_offset(\base)
        .set .Lxkeccak_offset, .Lxkeccak_offset + 4
    .endr
    keccak.seek t1
.endm

.macro xkeccak_restore base
    keccak.init x0
    .set .Lxkeccak_offset, 4
    .rept XKECCAK_SAVED_WORDS - 1
        lw t0, .Lxkeccak_offset(\base)
        keccak.absorb t0
        .set .Lxkeccak_offset, .Lxkeccak_offset + 4
    .endr
    lw t0, 0(\base)
    keccak.seek t0
.endm
/* clang-format on */
#else

#include <stdint.h>

#define XKECCAK_INLINE static inline __attribute__((always_inline))

/* Volatile, so that the compiler keeps them all, and in order. */
#define XKECCAK_WRITER(name, funct7)                                                               \
    XKECCAK_INLINE void name(uint32_t rs1) {                                                       \
        __asm__ volatile(".insn r 0x5b, 0, " #funct7 ", x0, %z0, x0" : : "rJ"(rs1));               \
    }
#define XKECCAK_READER(name, funct7)                                                               \
    XKECCAK_INLINE uint32_t name(void) {                                                           \
        uint32_t rd;                                                                               \
        __asm__ volatile(".insn r 0x5b, 0, " #funct7 ", %0, x0, x0" : "=r"(rd));                   \
        return rd;                                                                                 \
    }

XKECCAK_WRITER(keccak_init, 0)
XKECCAK_WRITER(keccak_seek, 1)
XKECCAK_WRITER(keccak_absorb, 2)
XKECCAK_READER(keccak_squeeze, 3)
XKECCAK_READER(keccak_tell, 4)

XKECCAK_INLINE void keccak_run(void) { __asm__ volatile(".insn r 0x5b, 0, 5, x0, x0, x0"); }

/* Ends the input, after the word that has the suffix: sets the block's last bit. */
XKECCAK_INLINE void keccak_pad_with(uint32_t rate_bytes, uint32_t rounds_flag) {
    keccak_seek(XKECCAK_MODE(rate_bytes, rate_bytes - 4) | rounds_flag);
    keccak_absorb(0x80000000);
}

XKECCAK_INLINE void keccak_pad(uint32_t rate_bytes) { keccak_pad_with(rate_bytes, 0); }

XKECCAK_INLINE void xkeccak_save(uint32_t saved[XKECCAK_SAVED_WORDS]) {
    const uint32_t mode = saved[0] = keccak_tell();
    keccak_seek(0);
    _Pragma("GCC unroll 5") for (unsigned i = 1; i < XKECCAK_SAVED_WORDS; i++) {
        saved[i] = keccak_squeeze();
    }
    keccak_seek(mode);
}

XKECCAK_INLINE void xkeccak_restore(const uint32_t saved[XKECCAK_SAVED_WORDS]) {
    keccak_init(0);
    _Pragma("GCC unroll 5") for (unsigned i = 1; i < XKECCAK_SAVED_WORDS; i++) {
        keccak_absorb(saved[i]);
    }
    keccak_seek(saved[0]);
}

#endif
#endif
