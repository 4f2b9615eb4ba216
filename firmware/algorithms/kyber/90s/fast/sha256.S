/* SHA-256 under a name of its own, so that one build can have both widths. */
#define SHA2_WORD_BITS 32
#define hash sha256
#include "sha2_fast.S"
