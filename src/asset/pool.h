// Arrays that are freed together. Unlike an arena it survives running out of memory, and a sanitizer sees the end of
// each array.
#ifndef TERN_ASSET_POOL_H
#define TERN_ASSET_POOL_H

#include <tern/core.h>

typedef TERN_ARRAY(void *) Pool;

// Takes over memory from tern_alloc and friends, and returns it. Accepts null.
void *tern_pool_adopt(Pool *pool, void *memory);
// Resizes one of the pool's arrays, which is found sooner the later it came.
void *tern_pool_resize(Pool *pool, void *memory, size_t size);
void tern_pool_free(Pool *pool);

// Zeroed; aborts when there is no memory.
#define POOL_NEW(pool, Type, count) ((Type *)tern_pool_adopt((pool), tern_alloc(sizeof(Type) * (size_t)(count))))

#endif
