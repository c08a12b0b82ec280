#include "libc.h"

enum { PAGE_SIZE = 65536, ALIGNMENT = 16 };

int errno;
extern char __heap_base;

// SameBoy allocates only as it starts, and each power-on has a new instance of the module. So nothing is ever freed.
void *malloc(size_t size) {
    static uintptr_t end = (uintptr_t)&__heap_base;
    uintptr_t start = (end + ALIGNMENT - 1) & -ALIGNMENT;
    end = start + size;
    size_t needed = end / PAGE_SIZE + 1, present = __builtin_wasm_memory_size(0);
    if (needed > present && __builtin_wasm_memory_grow(0, needed - present) == SIZE_MAX) __builtin_trap();
    return (void *)start;
}

void free(void *block) {}

int memcmp(const void *left, const void *right, size_t size) {
    for (const uint8_t *a = left, *b = right; size--; a++, b++) {
        if (*a != *b) return *a - *b;
    }
    return 0;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}
