/* What a permutation or a compression function implements, to be measured alone. */
#ifndef STATE_H
#define STATE_H

#include <stdint.h>

/* Room for any state, in a layout of the implementation's own. It belongs to the caller. */
enum { STATE_WORDS = 64 };

/* Between the standard's byte order and that layout. Neither is measured. */
void state_import(uint32_t *state, const uint8_t *bytes);
void state_export(uint8_t *bytes, const uint32_t *state);

void permute(uint32_t *state);

/* The block is message bytes, with any alignment. */
void compress(uint32_t *state, const uint8_t *block);

#endif
