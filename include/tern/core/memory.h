/// The allocator hook and arenas.
#ifndef TERN_CORE_MEMORY_H
#define TERN_CORE_MEMORY_H

#include <tern/core/base.h>

/// Where the engine's memory comes from. Any thread may call these at any time.
typedef struct TernAllocator {
    /// As C's realloc, with a size above zero.
    void *(*reallocate)(void *user, void *memory, size_t size);
    /// As C's free, never with null.
    void (*release)(void *user, void *memory);
    void *user;
} TernAllocator;

/// Replaces the process's allocator, which is copied; null restores the C library's. Call it before any other
/// function of the engine, unless the new allocator can free what the old one gave.
TERN_API void tern_set_allocator(const TernAllocator *allocator);

/// Zeroed memory, aligned for any standard type. Aborts when there is none.
TERN_API void *tern_alloc(size_t size);
/// As tern_alloc for `count` items, but returns null and sets tern_error() on overflow or when there is no memory.
/// For sizes that come from a file.
TERN_API void *tern_try_alloc(size_t count, size_t size);
/// Resizes `memory`, which may be null. New bytes are not zeroed. Aborts when there is no memory.
TERN_API void *tern_realloc(void *memory, size_t size);
/// Accepts null.
TERN_API void tern_free(void *memory);

/// As tern_realloc, at a power-of-two `alignment`, keeping the first `keep` bytes. Pair with tern_free_aligned.
TERN_API void *tern_realloc_aligned(void *memory, size_t keep, size_t size, size_t alignment);
TERN_API void tern_free_aligned(void *memory);

/// One zeroed value; free it with tern_free.
#define TERN_NEW(Type) ((Type *)tern_alloc(sizeof(Type)))

/// New strings; free them with tern_free.
TERN_API char *tern_text_copy(const char *text);
TERN_API char *tern_text_format(const char *format, ...) TERN_PRINTF(1, 2);

/// Memory that is freed all at once. Zero is an empty arena. One thread at a time.
typedef struct TernArena {
    struct TernArenaBlock *first, *current;
    size_t used;
} TernArena;

/// Zeroed memory at a power-of-two `alignment`, valid until the arena is reset or freed.
TERN_API void *tern_arena_alloc(TernArena *arena, size_t size, size_t alignment);
/// A copy of `size` bytes, aligned for any standard type.
TERN_API void *tern_arena_copy(TernArena *arena, const void *data, size_t size);
/// A copy of `text`; null gives null.
TERN_API char *tern_arena_text(TernArena *arena, const char *text);
/// Forgets every allocation and keeps the memory, so that repeating them allocates nothing.
TERN_API void tern_arena_reset(TernArena *arena);
/// Returns the memory and leaves the arena empty.
TERN_API void tern_arena_free(TernArena *arena);

/// `count` zeroed values in an arena.
#define TERN_ARENA_NEW(arena, Type, count) \
    ((Type *)tern_arena_alloc((arena), sizeof(Type) * (size_t)(count), __alignof__(Type)))

#endif
