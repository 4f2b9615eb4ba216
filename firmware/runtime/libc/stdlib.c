/* A first-fit heap, and the ways to fail. Each is weak, as in string.c. */
#include "stdlib.h"

#include "../bytes.h"
#include "assert.h"
#include "errno.h"

#define WEAK __attribute__((weak))

enum { DEFAULT_HEAP_BYTES = 4096 };

WEAK int errno;
WEAK _Alignas(8) unsigned char libc_heap[DEFAULT_HEAP_BYTES];
/* Not constant here, or the compiler would take this size for the one that is linked. */
WEAK size_t libc_heap_bytes = DEFAULT_HEAP_BYTES;

/* Blocks follow each other from the start of the heap. One of size 0 is all that is left. */
struct __attribute__((may_alias, aligned(8))) block {
    uint32_t size; /* with this header */
    uint32_t is_used;
};

static struct block *block_at(size_t offset) {
    unsigned char *heap = libc_heap;
    __asm__("" : "+r"(heap)); /* It may be longer than its declaration here. */
    return (struct block *)(heap + offset);
}

/* Their names tell the cause in the message of the failed run. */
WEAK _Noreturn void assertion_failed(void) {
    for (;;) __asm__ volatile("ebreak");
}

WEAK _Noreturn void abort(void) {
    for (;;) __asm__ volatile("ebreak");
}

WEAK _Noreturn void exit(int status) {
    for (;;) __asm__ volatile("ebreak" : : "r"(status));
}

/* A library that got NULL would only give a wrong output, with no word of the cause. */
WEAK _Noreturn void heap_is_full_raise_HEAP_BYTES(void) {
    for (;;) __asm__ volatile("ebreak");
}

WEAK void *malloc(size_t size) {
    const size_t end = libc_heap_bytes - libc_heap_bytes % sizeof(struct block);
    const size_t needed = sizeof(struct block) + size + -size % sizeof(struct block);
    for (size_t offset = 0; size < end && offset < end; offset += block_at(offset)->size) {
        struct block *const block = block_at(offset);
        if (block->is_used) continue;
        if (!block->size) block->size = end - offset;
        while (offset + block->size < end && !block_at(offset + block->size)->is_used) {
            block->size += block_at(offset + block->size)->size;
        }
        if (block->size < needed) continue;
        if (block->size > needed)
            *block_at(offset + needed) = (struct block){block->size - needed, 0};
        *block = (struct block){needed, 1};
        return block + 1;
    }
    heap_is_full_raise_HEAP_BYTES();
}

WEAK void free(void *block) {
    if (block) ((struct block *)block - 1)->is_used = 0;
}

WEAK void *calloc(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) return NULL;
    return memset(malloc(bytes), 0, bytes);
}

WEAK void *realloc(void *old, size_t size) {
    const size_t had = old ? ((struct block *)old - 1)->size - sizeof(struct block) : 0;
    if (old && size <= had) return old;
    void *const larger = memcpy(malloc(size), old, had);
    free(old);
    return larger;
}

WEAK int abs(int value) { return value < 0 ? -value : value; }
