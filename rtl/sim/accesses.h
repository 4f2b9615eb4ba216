// What a 32-bit core asks of its memory, as its two ports see it: the words that a jump discards
// are among the fetches, and a misaligned load or store that spans two words is two accesses.
#pragma once

#include <cstdint>

struct Accesses {
    uint64_t fetches = 0, loads = 0, stores = 0;
    uint64_t flash_loads = 0; // of `loads`
};
