/* What the headers of Zkne and Zknd on RV64 share, as both have the key schedule's instructions. */
#ifndef AES64_INTRINSICS_H
#define AES64_INTRINSICS_H

#include "intrinsics64.h"

/* SubWord of rs1's high word, in both words. `number` is a constant: 0 to 9 add RotWord and that
 * round's Rcon, and 10 adds neither. */
#define aes64ks1i(rs1, number)                                                                     \
    ({                                                                                             \
        uint64_t rd_;                                                                              \
        __asm__("aes64ks1i %0, %1, %2" : "=r"(rd_) : "r"((uint64_t)(rs1)), "i"(number));           \
        rd_;                                                                                       \
    })

/* The low word is rs1's high word ^ rs2's low word. The high word is that ^ rs2's high word. */
BINARY_INSTRUCTION64(aes64ks2)

#endif
