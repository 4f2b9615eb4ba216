#ifndef LIBC_STDLIB_H
#define LIBC_STDLIB_H

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1

/* The heap has 4 KiB, and is static data of a program that allocates. One source file may say
 * HEAP_BYTES(size); at its top level for another size. */
#define HEAP_BYTES(size)                                                                           \
    _Alignas(8) unsigned char libc_heap[size];                                                     \
    const size_t libc_heap_bytes = size

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *old, size_t size);
void free(void *block);

/* Both fail the run. */
_Noreturn void abort(void);
_Noreturn void exit(int status);

int abs(int value);

#endif
