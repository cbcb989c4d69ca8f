// The heap behind lists and strings. Freed blocks are kept by size, so a steady game allocates nothing.
#include "ecs/store.h"

enum {
    FIRST_SEGMENT_BITS = 6,
    SMALLEST_CLASS = 4,
};

typedef struct HeapBlock {
    void *data;
    uint32_t next_free;
    uint8_t size_class;
    bool in_use;
} HeapBlock;

static unsigned top_bit(uint64_t number)
{
    return 63u - (unsigned)__builtin_clzll(number);
}

// Blocks are numbered from 1.
static HeapBlock *block_at(const Heap *heap, uint32_t number)
{
    const uint64_t place = (uint64_t)number - 1 + (1u << FIRST_SEGMENT_BITS);
    return &heap->segments[top_bit(place) - FIRST_SEGMENT_BITS][place - ((uint64_t)1 << top_bit(place))];
}

static HeapBlock *live_block(const Heap *heap, uint32_t number)
{
    HeapBlock *block = block_at(heap, number);
    TERN_ASSERT(block->in_use, "a list or string was used after it was freed. Each belongs to one value: call "
                               "tern_list_copy or tern_value_clone before storing it in a second");
    return block;
}

static uint32_t acquire(Heap *heap, size_t size)
{
    TERN_ASSERT(size <= (size_t)1 << (HEAP_CLASSES - 1), "a list cannot hold %zu bytes; the limit is 2 GiB", size);
    const unsigned size_class = size <= 1u << SMALLEST_CLASS ? SMALLEST_CLASS : top_bit(size - 1) + 1;
    tern_spin_lock(&heap->lock);
    uint32_t number = heap->free[size_class];
    if (number) {
        heap->free[size_class] = block_at(heap, number)->next_free;
    } else {
        number = ++heap->block_count;
        const unsigned bits = top_bit((uint64_t)number - 1 + (1u << FIRST_SEGMENT_BITS));
        TERN_ASSERT(bits - FIRST_SEGMENT_BITS < HEAP_SEGMENTS, "the world has run out of lists");
        if (!heap->segments[bits - FIRST_SEGMENT_BITS]) {
            heap->segments[bits - FIRST_SEGMENT_BITS] = tern_alloc(sizeof(HeapBlock) << bits);
        }
    }
    heap->in_use++;
    tern_spin_unlock(&heap->lock);

    HeapBlock *block = block_at(heap, number);
    if (!block->data) {
        const size_t bytes = (size_t)1 << size_class;
        block->data = tern_realloc_aligned(NULL, 0, bytes, TERN_MIN(bytes, COLUMN_ALIGNMENT));
        block->size_class = (uint8_t)size_class;
    }
    block->in_use = true;
    return number;
}

void tern_heap_release(Heap *heap, uint32_t block)
{
    HeapBlock *released = live_block(heap, block);
    released->in_use = false;
    tern_spin_lock(&heap->lock);
    released->next_free = heap->free[released->size_class];
    heap->free[released->size_class] = block;
    heap->in_use--;
    tern_spin_unlock(&heap->lock);
}

void tern_heap_free(Heap *heap)
{
    for (uint32_t number = heap->block_count; number > 0; number--) {
        tern_free_aligned(block_at(heap, number)->data);
    }
    for (size_t i = 0; i < HEAP_SEGMENTS; i++) {
        tern_free(heap->segments[i]);
    }
}

const TernType *tern_type_list(const TernType *element)
{
    TERN_ASSERT(element->size > 0 && element->alignment <= COLUMN_ALIGNMENT && !element->destroy,
                "a list cannot hold %s: its items need a size, an alignment of at most 64 and no destroy function",
                element->name);
    char *name = tern_text_format("list(%s)", element->name);
    const TernType *type = tern_pp_type_declare(&(TernType){.name = name,
                                                            .size = sizeof(TernList),
                                                            .alignment = _Alignof(TERN_LIST(char)),
                                                            .kind = TERN_KIND_LIST,
                                                            .element = element});
    tern_free(name);
    return type;
}

void *tern_list_data(const TernWorld *world, TernList list)
{
    return list.count ? live_block(&world->store->heap, list.block)->data : NULL;
}

void tern_list_append(TernWorld *world, TernList *list, const void *items, size_t count, size_t size)
{
    if (count == 0) {
        return;
    }
    TERN_ASSERT(size > 0 && count <= UINT32_MAX / size, "a list cannot hold %zu items of %zu bytes; the limit is 2 GiB",
                count, size);
    Heap *heap = &world->store->heap;
    const size_t used = list->count * size, needed = used + count * size;
    list->block = list->count ? list->block : acquire(heap, needed);
    HeapBlock *block = live_block(heap, list->block);

    // The list keeps its number and trades memory with a larger block, which is freed last since `items` may be in it.
    const uint32_t larger = needed > (size_t)1 << block->size_class ? acquire(heap, needed) : 0;
    if (larger) {
        const HeapBlock old = *block;
        *block = *block_at(heap, larger);
        *block_at(heap, larger) = old;
        memcpy(block->data, old.data, used);
    }
    if (items) {
        memcpy((char *)block->data + used, items, count * size);
    } else {
        memset((char *)block->data + used, 0, count * size);
    }
    if (larger) {
        tern_heap_release(heap, larger);
    }
    list->count += (uint32_t)count;
}

void tern_list_splice(TernWorld *world, TernList *list, const TernType *element, size_t index, size_t count)
{
    TERN_ASSERT(index <= list->count && count <= list->count - index,
                "cannot remove %zu items at %zu from a list of %u", count, index, list->count);
    if (count == 0) {
        return;
    }
    char *gap = (char *)tern_list_data(world, *list) + index * element->size;
    tern_values_drop(world->store, element, gap, count);
    memmove(gap, gap + count * element->size, (list->count - index - count) * element->size);
    list->count -= (uint32_t)count;
    if (list->count == 0) {
        tern_heap_release(&world->store->heap, list->block);
        list->block = 0;
    }
}

TernList tern_list_make(TernWorld *world, const void *items, size_t count, size_t size)
{
    TernList list = {0, 0};
    tern_list_append(world, &list, items, count, size);
    return list;
}

TernList tern_list_copy(TernWorld *world, TernList list, const TernType *element)
{
    const TernList copy = tern_list_make(world, tern_list_data(world, list), list.count, element->size);
    tern_values_clone(world->store, world->store, element, tern_list_data(world, copy), copy.count);
    return copy;
}

// A string that is not empty is stored with its final zero.
TernString tern_string(TernWorld *world, const char *text)
{
    return (TernString){tern_list_make(world, text, text && text[0] ? strlen(text) + 1 : 0, 1)};
}

const char *tern_string_get(const TernWorld *world, TernString string)
{
    return string.bytes.count ? tern_list_data(world, string.bytes) : "";
}

void tern_string_set(TernWorld *world, TernString *string, const char *text)
{
    const TernString fresh = tern_string(world, text);
    if (string->bytes.count && fresh.bytes.count) {
        // As with a list that grows, the string keeps its number.
        Heap *heap = &world->store->heap;
        const HeapBlock old = *live_block(heap, string->bytes.block);
        *block_at(heap, string->bytes.block) = *block_at(heap, fresh.bytes.block);
        *block_at(heap, fresh.bytes.block) = old;
        tern_heap_release(heap, fresh.bytes.block);
        string->bytes.count = fresh.bytes.count;
        return;
    }
    if (string->bytes.count) {
        tern_heap_release(&world->store->heap, string->bytes.block);
    }
    *string = fresh;
}
