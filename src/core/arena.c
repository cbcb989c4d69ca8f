#include <stdalign.h>
#include <string.h>
#include <tern/core.h>

enum {
    FIRST_BLOCK = 1024,
    LARGEST_DOUBLED_BLOCK = 1 << 20
};

typedef struct TernArenaBlock {
    struct TernArenaBlock *next;
    size_t size;
    char bytes[];
} Block;

static Block *append_block(TernArena *arena, size_t needed)
{
    const size_t doubled = arena->current ? TERN_MIN(arena->current->size * 2, LARGEST_DOUBLED_BLOCK) : FIRST_BLOCK;
    const size_t size = TERN_MAX(needed, doubled);
    Block *block = tern_realloc(NULL, sizeof(Block) + size);
    block->next = NULL;
    block->size = size;
    *(arena->current ? &arena->current->next : &arena->first) = block;
    return block;
}

void *tern_arena_alloc(TernArena *arena, size_t size, size_t alignment)
{
    TERN_ASSERT(alignment && !(alignment & (alignment - 1)), "alignment must be a power of two, not %zu", alignment);
    TERN_ASSERT(size <= PTRDIFF_MAX, "out of memory for %zu bytes", size);
    for (;;) {
        Block *block = arena->current;
        if (block) {
            const size_t start = arena->used + (-(uintptr_t)(block->bytes + arena->used) & (alignment - 1));
            if (start + size <= block->size) {
                arena->used = start + size;
                return memset(block->bytes + start, 0, size);
            }
        }
        arena->current = block && block->next ? block->next : append_block(arena, size + alignment);
        arena->used = 0;
    }
}

void *tern_arena_copy(TernArena *arena, const void *data, size_t size)
{
    void *copy = tern_arena_alloc(arena, size, alignof(max_align_t));
    return size ? memcpy(copy, data, size) : copy;
}

char *tern_arena_text(TernArena *arena, const char *text)
{
    if (!text) {
        return NULL;
    }
    const size_t size = strlen(text) + 1;
    return memcpy(tern_arena_alloc(arena, size, 1), text, size);
}

void tern_arena_reset(TernArena *arena)
{
    arena->current = arena->first;
    arena->used = 0;
}

void tern_arena_free(TernArena *arena)
{
    for (Block *block = arena->first, *next = NULL; block; block = next) {
        next = block->next;
        tern_free(block);
    }
    *arena = (TernArena){0};
}
