#include <tern/core.h>

TernId tern_ids_create(TernIds *ids)
{
    if (ids->free.count == 0) {
        TERN_ASSERT(ids->generations.count < UINT32_MAX, "a registry holds fewer than 2^32 ids");
        tern_array_push(&ids->free, (uint32_t)ids->generations.count);
        tern_array_push(&ids->generations, 0);
    }
    const uint32_t index = tern_array_pop(&ids->free);
    ids->alive++;
    return (TernId){index, ++ids->generations.items[index]};
}

bool tern_ids_destroy(TernIds *ids, TernId id)
{
    if (!tern_ids_alive(ids, id)) {
        return false;
    }
    ids->alive--;
    // A generation that wraps to zero has been through every value: the slot stays off the free list.
    if (++ids->generations.items[id.index] != 0) {
        tern_array_push(&ids->free, id.index);
    }
    return true;
}

void tern_ids_free(TernIds *ids)
{
    tern_array_free(&ids->generations);
    tern_array_free(&ids->free);
    ids->alive = 0;
}
