// Finds the entities in view, and sorts them into buckets that each draw as one run of instances.
#ifndef TERN_RENDER_COLLECT_H
#define TERN_RENDER_COLLECT_H

#include "cull.h"
#include "scene/spans.h"

// A bucket's number is its model's times BUCKET_KINDS, plus these.
enum {
    BUCKET_MIRRORED = CULL_MIRRORED,
    BUCKET_UNLIT = 2,
    BUCKET_FADED = 4, // The tint is see-through.
    BUCKET_KINDS = 8,
};

enum {
    FEW_INSTANCES = 4 // Up to so many of a model have their parts culled one by one.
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
} Source;

typedef struct Bucket {
    uint32_t first, count; // Of the instances.
    bool has_sources;      // Its parts are sorted or culled for each entity.
} Bucket;

#define NO_ROW UINT32_MAX

// What is known of a span.
typedef struct Stretch {
    size_t first_row;
    uint32_t bucket;    // That all its rows go to, which then have no keys. Otherwise UINT32_MAX.
    uint32_t clear_row; // The first that is not hidden and whose tint looks mistaken, or NO_ROW.
} Stretch;

typedef struct Collection {
    TERN_ARRAY(Bucket) buckets;
    TERN_ARRAY(Source) sources; // Laid out as the instances are.
    uint32_t instance_count;

    Spans spans;
    TERN_ARRAY(Stretch) stretches;           // For each span.
    TERN_ARRAY(uint32_t) keys;               // For each row, its bucket.
    TERN_ARRAY(const TernAffine *) matrices; // For each row.
    TERN_ARRAY(uint32_t) counts;             // For each slice and bucket.
} Collection;

typedef struct CollectDesc {
    const TernWorld *world;
    TernQuery *query; // Its first parameter reads TernModel.
    const TernDrawn *drawn;
    const TernRenderSettings *settings;
    const CullView *view;
    Models *models;
    TernGfx *gfx;
    TernBuffer instances;
} CollectDesc;

// Uploads any model that is missing, and fills `instances`. Returns false if the device refused that.
bool tern_collect(Collection *collection, const CollectDesc *desc);
void tern_collection_free(Collection *collection);

static inline void instance_write(Instance *instance, Source source, TernVec3 eye)
{
    typedef float Row __attribute__((vector_size(16), aligned(4), may_alias));
    *(Row *)instance->matrix.m[0] = *(const Row *)source.matrix->m[0] - (Row){0, 0, 0, eye.x};
    *(Row *)instance->matrix.m[1] = *(const Row *)source.matrix->m[1] - (Row){0, 0, 0, eye.y};
    *(Row *)instance->matrix.m[2] = *(const Row *)source.matrix->m[2] - (Row){0, 0, 0, eye.z};
    instance->tint = source.tint;
}

#endif
