/* The part of the C library that a plug-in or a user's library can use. */
#ifndef LIBC_STRING_H
#define LIBC_STRING_H

#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *one, const void *other, size_t size);
void *memchr(const void *data, int byte, size_t size);
void explicit_bzero(void *to, size_t size);

size_t strlen(const char *text);
size_t strnlen(const char *text, size_t most);
int strcmp(const char *one, const char *other);
int strncmp(const char *one, const char *other, size_t most);
char *strcpy(char *restrict to, const char *restrict from);
char *strncpy(char *restrict to, const char *restrict from, size_t size);
char *strcat(char *restrict to, const char *restrict from);
char *strchr(const char *text, int character);
char *strrchr(const char *text, int character);
char *strstr(const char *text, const char *part);

/* A freestanding compiler would call these even for four bytes, where a hosted one loads a word. */
#ifndef LIBC_DEFINES_STRING_FUNCTIONS
#define LIBC_INLINE extern inline __attribute__((always_inline, gnu_inline, artificial))

LIBC_INLINE void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memcpy(to, from, size);
}

LIBC_INLINE void *memmove(void *to, const void *from, size_t size) {
    return __builtin_memmove(to, from, size);
}

LIBC_INLINE void *memset(void *to, int byte, size_t size) {
    return __builtin_memset(to, byte, size);
}

#undef LIBC_INLINE
#endif

#endif
