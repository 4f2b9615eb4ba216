/* SHA-256 under names of its own, so that one build can have both widths. */
#define SHA2_WORD_BITS 32
#define hash sha256
#define compress sha256_block
#define sha2_compress sha256_compress
#define initial_state sha256_initial_state
#define round_constants sha256_round_constants
#include "sha2_compact.c"
