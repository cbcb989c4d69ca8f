// Finds the roster's entities that a frustum holds, and sorts them into buckets that each draw as one run of instances.
#ifndef TERN_RENDER_COLLECT_H
#define TERN_RENDER_COLLECT_H

#include "core/sort.h"
#include "roster.h"

// A bucket's number is twice its batch's, plus CULL_MIRRORED.
#define NO_BUCKET UINT32_MAX
#define EMPTY_STRETCH (NO_BUCKET - 1) // In `whole`.

enum {
    SORTED_INSTANCES = 1024, // Up to so many of a batch are put in order of depth.
    FEW_INSTANCES = 4,       // Up to so many have their parts culled one by one.
};

// What the vertex shader gets for an entity. The matrix is relative to the eye.
typedef struct Instance {
    TernAffine matrix;
    TernColor8 tint;
} Instance;

// The same where the processor can read it, with the matrix as the scene has it.
typedef struct Source {
    const TernAffine *matrix;
    TernColor8 tint;
    uint32_t pose_texel;
} Source;

// Instances on the GPU. Those of posed batches also have their pose's first texel at the same place of `poses`.
typedef struct InstanceBuffers {
    TernBuffer instances, poses;
} InstanceBuffers;

typedef struct Bucket {
    uint32_t first, count; // Of the instances.
    bool has_sources, sorted;
    float depth; // Of its nearest entity, if it is sorted.
} Bucket;

typedef struct Collection {
    TERN_ARRAY(Bucket) buckets;
    TERN_ARRAY(Source) sources; // In the same ranges as the instances.
    uint32_t instance_count, posed_count;
    InstanceBuffers buffers;

    TERN_ARRAY(uint32_t) admitted; // For each batch, its first bucket or NO_BUCKET.
    TERN_ARRAY(uint32_t) whole;    // For each stretch, the bucket of all its rows, which then have no keys.
    TERN_ARRAY(uint32_t) lasting;  // For each stretch, the bucket that the next frame may count it in untested.
    TERN_ARRAY(uint32_t) keys;     // For each row, its bucket.
    TERN_ARRAY(uint32_t) counts;   // For each slice and bucket.
    TERN_ARRAY(SortItem) order;    // Twice as many as the instances.
} Collection;

typedef struct CollectDesc {
    const Roster *roster;
    const View *view;
    CullView cull;
    bool shadows, sort;
    TernEntity except;
} CollectDesc;

// Leaves the collection empty if the device refuses its buffers.
void tern_collect(Collection *collection, const Renderer *renderer, const CollectDesc *desc);
void tern_collection_free(Collection *collection);

// Makes the buffers when first called. Returns false, with neither mapped, if the device refuses.
bool tern_instances_map(InstanceBuffers *buffers, TernGfx *gfx, size_t count, size_t posed_count, Instance **instances,
                        uint32_t **poses);
void tern_instances_unmap(const InstanceBuffers *buffers, TernGfx *gfx, const uint32_t *poses);

// As instance_write for each. Returns whether the box around their origins lies in view.
bool tern_crowd_write(const CullView *view, const TernAffine *const *matrices, const TernModel *models, size_t count,
                      Instance *instances);

static inline void instance_write(Instance *instance, const TernAffine *matrix, TernColor8 tint, TernVec3 eye)
{
    typedef float Row __attribute__((vector_size(16), aligned(4), may_alias));
    *(Row *)instance->matrix.m[0] = *(const Row *)matrix->m[0] - (Row){0, 0, 0, eye.x};
    *(Row *)instance->matrix.m[1] = *(const Row *)matrix->m[1] - (Row){0, 0, 0, eye.y};
    *(Row *)instance->matrix.m[2] = *(const Row *)matrix->m[2] - (Row){0, 0, 0, eye.z};
    instance->tint = tint;
}

#endif
