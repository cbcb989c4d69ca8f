// Jolt's allocator. Jolt takes and frees a few arrays in each step and each save, so a solver keeps those for the next.
#include "shim.h"

#include <tern/core/memory.h>

using namespace tern_jolt;

namespace
{

struct alignas(16) Header {
    size_t capacity;
};

thread_local Spares *current = nullptr;

void *allocate(size_t size)
{
    auto *header = static_cast<Header *>(current ? current->take(size) : nullptr);
    if (!header) {
        const size_t capacity = current ? size + size / 2 : size;
        header = static_cast<Header *>(tern_realloc(nullptr, sizeof(Header) + capacity));
        header->capacity = capacity;
    }
    return header + 1;
}

void release(void *memory)
{
    if (memory) {
        Header *header = static_cast<Header *>(memory) - 1;
        tern_free(current ? current->trade(header) : header);
    }
}

void *reallocate(void *memory, size_t old_size, size_t size)
{
    if (memory && (static_cast<Header *>(memory) - 1)->capacity >= size) {
        return memory;
    }
    void *moved = allocate(size);
    if (memory) {
        memcpy(moved, memory, old_size);
        release(memory);
    }
    return moved;
}

size_t capacity_of(const void *block)
{
    return block ? static_cast<const Header *>(block)->capacity : 0;
}

} // namespace

Spares::~Spares()
{
    for (void *block : blocks) {
        tern_free(block);
    }
}

void *Spares::take(size_t size)
{
    const std::lock_guard<std::mutex> hold(lock);
    void **best = nullptr;
    for (void *&block : blocks) {
        if (block && capacity_of(block) >= size && (!best || capacity_of(block) < capacity_of(*best))) {
            best = &block;
        }
    }
    return best ? std::exchange(*best, nullptr) : nullptr;
}

void *Spares::trade(void *block)
{
    const std::lock_guard<std::mutex> hold(lock);
    void **smallest = &block;
    for (void *&kept : blocks) {
        smallest = capacity_of(kept) <= capacity_of(*smallest) ? &kept : smallest;
    }
    return std::exchange(*smallest, block);
}

Recycling::Recycling(Spares &spares) : outer(std::exchange(current, &spares))
{
}

Recycling::~Recycling()
{
    current = outer;
}

void tern_jolt::use_engine_allocator()
{
#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
    JPH::Allocate = allocate;
    JPH::Reallocate = reallocate;
    JPH::Free = release;
    JPH::AlignedAllocate = [](size_t size, size_t alignment) {
        return tern_realloc_aligned(nullptr, 0, size, alignment);
    };
    JPH::AlignedFree = tern_free_aligned;
#endif
}
