#include "quarry.h"

static const SpaceChunk *find(const SpaceQuarry *quarry, uint64_t key)
{
    for (size_t i = 0; i < SPACE_QUARRY_STOCK; i++) {
        if (quarry->stock[i].plan.triangle.key == key) {
            return &quarry->stock[i];
        }
    }
    return NULL;
}

static void build_order(void *user)
{
    SpaceQuarry *quarry = user;
    for (size_t i = 0; i < quarry->order_count; i++) {
        const SpaceChunkPlan plan = quarry->ordered[i].plan;
        space_chunk_build(&quarry->ordered[i], &quarry->shape, &plan, false);
    }
}

void space_quarry_close(SpaceQuarry *quarry)
{
    tern_task_finish(quarry->task);
    quarry->task = NULL;
    quarry->order_count = 0;
}

void space_quarry_open(SpaceQuarry *quarry, const SpaceShape *shape)
{
    if (!space_same_shape(&quarry->shape, shape)) {
        space_quarry_close(quarry);
        quarry->shape = *shape;
        for (size_t i = 0; i < SPACE_QUARRY_STOCK; i++) {
            quarry->stock[i].plan.triangle.key = 0;
        }
    }
    if (quarry->task && tern_task_done(quarry->task)) {
        for (size_t i = 0; i < quarry->order_count; i++) {
            quarry->stock[quarry->next++ % SPACE_QUARRY_STOCK] = quarry->ordered[i];
        }
        space_quarry_close(quarry);
    }
}

void space_quarry_get(const SpaceQuarry *quarry, const SpaceTriangle *triangle, SpaceChunk *chunk)
{
    const SpaceChunk *built = find(quarry, triangle->key);
    if (built) {
        *chunk = *built;
    } else {
        space_chunk_build(chunk, &quarry->shape, &(SpaceChunkPlan){.triangle = *triangle}, false);
    }
}

void space_quarry_order(SpaceQuarry *quarry, const SpaceTriangle *triangles, size_t count)
{
    if (quarry->task) {
        return;
    }
    for (size_t i = 0; i < TERN_MIN(count, SPACE_QUARRY_STOCK / 3) && quarry->order_count < SPACE_QUARRY_ORDER; i++) {
        if (!find(quarry, triangles[i].key)) {
            quarry->ordered[quarry->order_count++].plan = (SpaceChunkPlan){.triangle = triangles[i]};
        }
    }
    quarry->task = quarry->order_count ? tern_task_start(build_order, quarry) : NULL;
}
