/* SHA-512 under names of its own, so that one build can have both widths. */
#define SHA2_WORD_BITS 64
#define hash sha512
#define compress sha512_block
#define sha2_compress sha512_compress
#define initial_state sha512_initial_state
#define round_constants sha512_round_constants
#include "sha2_compact.c"
