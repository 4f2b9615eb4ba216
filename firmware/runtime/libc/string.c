/* memcpy and memset are in ../bytes.c. Each function is weak, so that a library's own one wins,
 * and is linked and counted only if it is used. */
#define LIBC_DEFINES_STRING_FUNCTIONS
#include "string.h"

#include "../bytes.h"

#define WEAK __attribute__((weak))

WEAK void *memmove(void *to, const void *from, size_t size) {
    uint8_t *out = to;
    const uint8_t *in = from;
    const size_t words = ((uintptr_t)out | (uintptr_t)in) % 4 == 0 ? size - size % 4 : 0;
    if ((uintptr_t)out - (uintptr_t)in >= size) {
        uint8_t *const end = out + size;
        for (uint8_t *const words_end = out + words; out != words_end; out += 4, in += 4) {
            *(buffer_word *)out = *(const buffer_word *)in;
        }
        while (out != end) *out++ = *in++;
        return to;
    }
    uint8_t *const words_end = out + words;
    for (out += size, in += size; out != words_end;) *--out = *--in;
    while (out != to) *(buffer_word *)(out -= 4) = *(const buffer_word *)(in -= 4);
    return to;
}

/* Like any C library's, it stops at the first difference. */
WEAK int memcmp(const void *one, const void *other, size_t size) {
    const uint8_t *a = one, *b = other, *const end = a + size;
    if (((uintptr_t)a | (uintptr_t)b) % 4 == 0) {
        const uint8_t *const words_end = end - size % 4;
        while (a != words_end && *(const buffer_word *)a == *(const buffer_word *)b) a += 4, b += 4;
    }
    for (; a != end; a++, b++) {
        if (*a != *b) return *a - *b;
    }
    return 0;
}

WEAK void *memchr(const void *data, int byte, size_t size) {
    for (const uint8_t *at = data; size; at++, size--) {
        if (*at == (uint8_t)byte) return (void *)at;
    }
    return NULL;
}

WEAK void explicit_bzero(void *to, size_t size) { memset(to, 0, size); }

WEAK size_t strlen(const char *text) {
    const char *end = text;
    while (*end) end++;
    return (size_t)(end - text);
}

WEAK size_t strnlen(const char *text, size_t most) {
    const char *const end = memchr(text, 0, most);
    return end ? (size_t)(end - text) : most;
}

WEAK int strncmp(const char *one, const char *other, size_t most) {
    for (; most; one++, other++, most--) {
        if (*one != *other || !*one) return (uint8_t)*one - (uint8_t)*other;
    }
    return 0;
}

WEAK int strcmp(const char *one, const char *other) { return strncmp(one, other, SIZE_MAX); }

WEAK char *strcpy(char *restrict to, const char *restrict from) {
    return memcpy(to, from, strlen(from) + 1);
}

WEAK char *strncpy(char *restrict to, const char *restrict from, size_t size) {
    const size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

WEAK char *strcat(char *restrict to, const char *restrict from) {
    strcpy(to + strlen(to), from);
    return to;
}

WEAK char *strchr(const char *text, int character) {
    return memchr(text, character, strlen(text) + 1);
}

WEAK char *strrchr(const char *text, int character) {
    const char *last = NULL;
    do {
        if (*text == (char)character) last = text;
    } while (*text++);
    return (char *)last;
}

WEAK char *strstr(const char *text, const char *part) {
    const size_t length = strlen(part);
    do {
        if (strncmp(text, part, length) == 0) return (char *)text;
    } while (*text++);
    return NULL;
}
