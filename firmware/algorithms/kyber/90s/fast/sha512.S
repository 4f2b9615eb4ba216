/* SHA-512 under a name of its own, so that one build can have both widths. */
#define SHA2_WORD_BITS 64
#define hash sha512
#include "sha2_fast.S"
