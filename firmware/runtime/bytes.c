/* The two C library functions that GCC may call unasked. They move words where they can, and
 * count towards an operation's code if it links them. */
#include "bytes.h"

__attribute__((weak)) void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    uint8_t *out = to, *const end = out + size;
    const uint8_t *in = from;
    if (((uintptr_t)out | (uintptr_t)in) % 4 == 0) {
        for (uint8_t *const words_end = end - size % 4; out != words_end; out += 4, in += 4) {
            *(buffer_word *)out = *(const buffer_word *)in;
        }
    }
    while (out != end) *out++ = *in++;
    return to;
}

__attribute__((weak)) void *memset(void *to, int byte, size_t size) {
    uint8_t *out = to, *const end = out + size;
    if ((uintptr_t)out % 4 == 0) {
        for (uint8_t *const words_end = end - size % 4; out != words_end; out += 4) {
            *(buffer_word *)out = (uint8_t)byte * 0x01010101u;
        }
    }
    while (out != end) *out++ = (uint8_t)byte;
    return to;
}
