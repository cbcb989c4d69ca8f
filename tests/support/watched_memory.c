#include "watched_memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <tern/core/memory.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

// They are relaxed, so that they hide no race from ThreadSanitizer.
static atomic_size_t allocations, bytes;

static void *reallocate(void *user, void *memory, size_t size)
{
    (void)user;
    Header *old = memory ? (Header *)memory - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    Header *header = realloc(old, sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    const size_t number = atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&bytes, size - old_size, memory_order_relaxed);
    if (size > old_size) {
        memset((char *)(header + 1) + old_size, (int)(number % 255 + 1), TERN_MIN(size - old_size, 1u << 16));
    }
    return header + 1;
}

static void release(void *user, void *memory)
{
    (void)user;
    Header *header = (Header *)memory - 1;
    atomic_fetch_sub_explicit(&bytes, header->size, memory_order_relaxed);
    free(header);
}

void watch_memory(void)
{
    tern_set_allocator(&(TernAllocator){reallocate, release, NULL});
}

size_t allocation_count(void)
{
    return allocations;
}

size_t bytes_in_use(void)
{
    return bytes;
}
