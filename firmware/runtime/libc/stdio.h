/* Only declarations, since libraries include this for self-tests and debugging. Code that the
 * measured function does not reach is never linked, and any other call fails to link. */
#ifndef LIBC_STDIO_H
#define LIBC_STDIO_H

#include <stdarg.h>
#include <stddef.h>

#define EOF (-1)

typedef struct libc_file FILE;
extern FILE *stdin, *stdout, *stderr;

int printf(const char *restrict format, ...);
int fprintf(FILE *restrict file, const char *restrict format, ...);
int sprintf(char *restrict to, const char *restrict format, ...);
int snprintf(char *restrict to, size_t size, const char *restrict format, ...);
int vsnprintf(char *restrict to, size_t size, const char *restrict format, va_list arguments);
int puts(const char *text);
int putchar(int character);
int fflush(FILE *file);

#endif
