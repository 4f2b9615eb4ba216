/* Unsigned numbers of 256 bits, in limbs as wide as a register, least significant first.
 * No routine branches on a value or takes an address from one. A result may replace an operand. */
#ifndef NUMBER_H
#define NUMBER_H

#include "curve_style.h"

#include "bytes.h"
#include <stdbool.h>

#if __riscv_xlen == 32
typedef uint32_t limb;
typedef uint64_t double_limb;
#define LIMBS_OF(quarter) (limb)(quarter##ull), (limb)(quarter##ull >> 32)
#else
typedef uint64_t limb;
typedef unsigned __int128 double_limb;
#define LIMBS_OF(quarter) quarter##ull
#endif

enum { NUMBER_BITS = 256, NUMBER_BYTES = 32, LIMB_BITS = __riscv_xlen };
enum { LIMBS = NUMBER_BITS / LIMB_BITS, TOP = LIMBS - 1 };

typedef limb number[LIMBS];

/* A constant from its four quarters, most significant first. */
#define NUMBER(a, b, c, d) {LIMBS_OF(d), LIMBS_OF(c), LIMBS_OF(b), LIMBS_OF(a)}

/* A build with -DCHECK_BOUNDS traps where a stated bound does not hold. */
#ifdef CHECK_BOUNDS
#define ASSERT_BOUND(holds) ((holds) ? (void)0 : __builtin_trap())
#else
#define ASSERT_BOUND(holds) ((void)0)
#endif

/* All ones for 1, and zero for 0. The compiler cannot turn a use of it back into a branch. */
ALWAYS_INLINE limb mask_of(limb bit) {
    limb mask = -bit;
    __asm__("" : "+r"(mask));
    return mask;
}

extern const number number_zero, number_one;

void number_copy(number r, const number a);

/* r = a where `mask` is all ones. r stays where it is zero. */
void number_copy_if(number r, const number a, limb mask);

/* r = the number at `first` + `index` * `stride` bytes. It reads all `count` of them. */
void number_look_up(number r, const limb *first, size_t stride, limb count, limb index);

/* Modulo 2^256. They take a small carry or borrow, and return the one that goes out. */
limb number_add(number r, const number a, const number b, limb carry);
limb number_subtract(number r, const number a, const number b, limb borrow);

bool number_is_less(const number a, const number b);
bool number_is_equal(const number a, const number b);

ALWAYS_INLINE bool number_is_zero(const number a) { return number_is_equal(a, number_zero); }

/* Bytes at any alignment. Each byte written is ANDed with `mask`. */
void number_read_be(number r, const uint8_t *bytes);
void number_write_be(uint8_t *bytes, const number a, limb mask);

ALWAYS_INLINE void number_read_le(number r, const uint8_t *bytes) {
    memcpy(r, bytes, NUMBER_BYTES);
}

#endif
