// Counts the engine's allocations, on every thread.
#ifndef TERN_TESTS_ALLOCATIONS_H
#define TERN_TESTS_ALLOCATIONS_H

#include <stdatomic.h>
#include <stdlib.h>
#include <tern/core.h>

static inline void *count_allocation(void *count, void *memory, size_t size)
{
    atomic_fetch_add((atomic_size_t *)count, 1);
    return realloc(memory, size);
}

static inline void release_allocation(void *count, void *memory)
{
    (void)count;
    free(memory);
}

// Call it before any thread starts; `count` must outlive the program's use of the engine.
static inline void count_allocations(atomic_size_t *count)
{
    tern_set_allocator(&(TernAllocator){count_allocation, release_allocation, count});
}

#endif
