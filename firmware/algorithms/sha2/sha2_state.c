/* The chaining value of `compress`, which both styles keep as eight words in the core's order. */
#include "sha2_word.h"
#include "state.h"

void state_import(uint32_t *state, const uint8_t *bytes) {
    state_word *const words = (state_word *)state;
    for (unsigned i = 0; i < 8; i++) words[i] = load_word(bytes + i * WORD_BYTES);
}

void state_export(uint8_t *bytes, const uint32_t *state) {
    const state_word *const words = (const state_word *)state;
    for (unsigned i = 0; i < 8; i++) store_word(bytes + i * WORD_BYTES, words[i]);
}
