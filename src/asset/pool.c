#include "pool.h"

void *tern_pool_adopt(Pool *pool, void *memory)
{
    if (memory) {
        tern_array_push(pool, memory);
    }
    return memory;
}

void *tern_pool_resize(Pool *pool, void *memory, size_t size)
{
    size_t at = pool->count - 1;
    while (pool->items[at] != memory) {
        at--;
    }
    pool->items[at] = tern_realloc(memory, size);
    return pool->items[at];
}

void tern_pool_free(Pool *pool)
{
    for (size_t i = 0; i < pool->count; i++) {
        tern_free(pool->items[i]);
    }
    tern_array_free(pool);
}
