#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/core.h>

enum {
    PAGE_BYTES = 4096
};

static TernAllocator hook;

void tern_set_allocator(const TernAllocator *allocator)
{
    TERN_ASSERT(!allocator || (allocator->reallocate && allocator->release),
                "an allocator needs both of its functions");
    hook = allocator ? *allocator : (TernAllocator){0};
}

void *tern_try_alloc(size_t count, size_t size)
{
    void *memory = NULL;
    if (size == 0 || count <= PTRDIFF_MAX / size) {
        const size_t total = TERN_MAX(count * size, 1);
        memory = hook.reallocate ? hook.reallocate(hook.user, NULL, total) : calloc(1, total);
        if (memory && hook.reallocate) {
            memset(memory, 0, total);
        }
    }
    if (!memory) {
        tern_set_error("out of memory for %zu items of %zu bytes", count, size);
    }
    return memory;
}

void *tern_alloc(size_t size)
{
    void *memory = tern_try_alloc(1, size);
    TERN_ASSERT(memory, "out of memory for %zu bytes", size);
    return memory;
}

void *tern_realloc(void *memory, size_t size)
{
    size = TERN_MAX(size, 1);
    void *moved = hook.reallocate ? hook.reallocate(hook.user, memory, size) : realloc(memory, size);
    TERN_ASSERT(moved, "out of memory for %zu bytes", size);
    return moved;
}

void tern_free(void *memory)
{
    if (!hook.release) {
        free(memory);
    } else if (memory) {
        hook.release(hook.user, memory);
    }
}

// An aligned block stores its distance from the real allocation just before itself. Building on realloc lets the
// system grow a large block by remapping it, which keeps both its contents and its offset.
static size_t aligned_offset(const void *memory)
{
    size_t offset = 0;
    if (memory) {
        memcpy(&offset, (const char *)memory - sizeof offset, sizeof offset);
    }
    return offset;
}

void *tern_realloc_aligned(void *memory, size_t keep, size_t size, size_t alignment)
{
    TERN_ASSERT(alignment && !(alignment & (alignment - 1)), "alignment must be a power of two, not %zu", alignment);
    TERN_ASSERT(size <= PTRDIFF_MAX, "out of memory for %zu bytes", size);
    const size_t old_offset = aligned_offset(memory);
    // A block from inside the heap is copied to a place with another offset, and would then have to be moved again.
    const bool mapped = ((uintptr_t)memory - old_offset) % PAGE_BYTES <= 2 * sizeof(size_t);
    if (memory && !mapped) {
        void *fresh = memcpy(tern_realloc_aligned(NULL, 0, size, alignment), memory, TERN_MIN(keep, size));
        tern_free_aligned(memory);
        return fresh;
    }
    char *base = tern_realloc(memory ? (char *)memory - old_offset : NULL, size + alignment + sizeof(size_t));
    const size_t offset = sizeof(size_t) + (-((uintptr_t)base + sizeof(size_t)) & (alignment - 1));
    if (memory && offset != old_offset) {
        memmove(base + offset, base + old_offset, TERN_MIN(keep, size));
    }
    memcpy(base + offset - sizeof offset, &offset, sizeof offset);
    return base + offset;
}

void tern_free_aligned(void *memory)
{
    if (memory) {
        tern_free((char *)memory - aligned_offset(memory));
    }
}

char *tern_text_copy(const char *text)
{
    const size_t size = strlen(text) + 1;
    return memcpy(tern_realloc(NULL, size), text, size);
}

char *tern_text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    TERN_ASSERT(length >= 0, "cannot format \"%s\"", format);

    char *text = tern_realloc(NULL, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}
