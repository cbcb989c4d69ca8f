// A counting sort in two parallel passes: the first culls and counts, the second writes each instance straight to its
// place in the GPU's buffer.
#include "collect.h"

#include <stdatomic.h>
#include <string.h>

#define NO_BUCKET UINT32_MAX

enum {
    MAX_SLICES = 32, // Each has a count for every bucket.
    CACHE_LINE_COUNTS = 16,
    CHUNK_ROWS = 256,
};

typedef struct Pass {
    Collection *collection;
    const CollectDesc *desc;
    size_t stride; // Of the counts, from one slice to the next.
    Instance *instances;
    atomic_bool models_missing;
} Pass;

// Neighbours mostly share a model.
typedef struct LastModel {
    uint64_t id;
    uint32_t key;
    const Box *box;
} LastModel;

static const Box no_box;
static const TernAffine no_matrix;

static LastModel find_model(Pass *pass, TernAsset asset)
{
    const Models *models = pass->desc->models;
    uint64_t index = 0;
    if (tern_map_get(&models->by_id, asset.id, &index)) {
        return (LastModel){asset.id, (uint32_t)index * BUCKET_KINDS, &models->list.items[index].box};
    }
    if (asset.id != 0) {
        atomic_store_explicit(&pass->models_missing, true, memory_order_relaxed);
    }
    return (LastModel){asset.id, NO_BUCKET, &no_box};
}

static void apply_filter(const TernRenderSettings *settings, const TernEntity *entities, size_t count, uint32_t *keys)
{
    bool shown[CHUNK_ROWS];
    memset(shown, true, count);
    settings->filter(settings->filter_user, entities, count, shown);
    for (size_t i = 0; i < count; i++) {
        keys[i] |= shown[i] ? 0 : NO_BUCKET;
    }
}

static void count_chunk(Pass *pass, const TernEntity *entities, const TernModel *models, size_t count, size_t row,
                        uint32_t *counts)
{
    uint32_t *keys = pass->collection->keys.items + row;
    const TernAffine **matrices = pass->collection->matrices.items + row;
    tern_drawn_transforms(pass->desc->drawn, entities, count, matrices);

    const void *shapes[CHUNK_ROWS], *boxes[CHUNK_ROWS];
    LastModel last = {0, NO_BUCKET, &no_box};
    for (size_t i = 0; i < count; i++) {
        if (TERN_UNLIKELY(models[i].asset.id != last.id)) {
            last = find_model(pass, models[i].asset);
        }
        const uint32_t kind = (models[i].unlit ? BUCKET_UNLIT : 0u) | (models[i].tint.a < 255 ? BUCKET_FADED : 0u);
        keys[i] = matrices[i] && models[i].tint.a > 0 ? last.key | kind : NO_BUCKET;
        shapes[i] = matrices[i] ? matrices[i] : &no_matrix;
        boxes[i] = last.box;
    }
    if (pass->desc->settings->filter) {
        apply_filter(pass->desc->settings, entities, count, keys);
    }
    int32_t results[CHUNK_ROWS];
    tern_cull(&(Culling){pass->desc->view, count, shapes, boxes, results});
    for (size_t i = 0; i < count; i++) {
        keys[i] |= results[i] & CULL_VISIBLE ? (uint32_t)results[i] & CULL_MIRRORED : NO_BUCKET;
        if (keys[i] != NO_BUCKET) {
            counts[keys[i]]++;
        }
    }
}

static void count_spans(void *user, TernSlice slice)
{
    Pass *pass = user;
    uint32_t *counts = pass->collection->counts.items + slice.index * pass->stride;
    memset(counts, 0, pass->stride * sizeof *counts);
    for (size_t s = slice.begin; s < slice.end; s++) {
        const Span span = pass->collection->spans.list.items[s];
        for (size_t i = 0; i < span.count; i += CHUNK_ROWS) {
            count_chunk(pass, span.entities + i, (const TernModel *)span.columns[0] + i,
                        TERN_MIN(span.count - i, (size_t)CHUNK_ROWS), pass->collection->first_rows.items[s] + i,
                        counts);
        }
    }
}

static void write_spans(void *user, TernSlice slice)
{
    const Pass *pass = user;
    const Collection *collection = pass->collection;
    uint32_t *next = collection->counts.items + slice.index * pass->stride;
    const Bucket *buckets = collection->buckets.items;
    Instance *instances = pass->instances;
    Source *sources = collection->sources.items;
    const TernVec3 eye = pass->desc->view->eye;
    for (size_t s = slice.begin; s < slice.end; s++) {
        const Span span = collection->spans.list.items[s];
        const TernModel *models = span.columns[0];
        const uint32_t *keys = collection->keys.items + collection->first_rows.items[s];
        const TernAffine *const *matrices = collection->matrices.items + collection->first_rows.items[s];
        for (size_t i = 0; i < span.count; i++) {
            const uint32_t key = keys[i];
            if (key == NO_BUCKET) {
                continue;
            }
            const uint32_t place = next[key]++;
            const Source source = {matrices[i], models[i].tint};
            instance_write(&instances[place], source, eye);
            if (buckets[key].has_sources) {
                sources[place] = source;
            }
        }
    }
}

static void upload_missing(const Collection *collection, const CollectDesc *desc)
{
    uint64_t last = 0;
    for (size_t s = 0; s < collection->spans.list.count; s++) {
        const Span span = collection->spans.list.items[s];
        const TernModel *models = span.columns[0];
        for (size_t i = 0; i < span.count; i++) {
            if (models[i].asset.id != last) {
                tern_models_require(desc->models, desc->gfx, desc->world, models[i].asset);
                last = models[i].asset.id;
            }
        }
    }
}

static void count_all(Pass *pass, size_t grain, size_t slices)
{
    Collection *collection = pass->collection;
    tern_array_resize(&collection->buckets, pass->desc->models->list.count * BUCKET_KINDS);
    pass->stride = collection->buckets.count + CACHE_LINE_COUNTS;
    tern_array_resize(&collection->counts, slices * pass->stride);
    tern_parallel_for(pass->desc->world, collection->spans.list.count, grain, count_spans, pass);
}

// Turns each slice's counts into the places where it starts writing.
static void lay_out_buckets(const Pass *pass, size_t slices)
{
    Collection *collection = pass->collection;
    uint32_t total = 0;
    for (size_t b = 0; b < collection->buckets.count; b++) {
        const uint32_t first = total;
        for (size_t slice = 0; slice < slices; slice++) {
            uint32_t *count = &collection->counts.items[slice * pass->stride + b];
            total += *count;
            *count = total - *count;
        }
        const Model *model = &pass->desc->models->list.items[b / BUCKET_KINDS];
        const bool culls_parts = model->parts.count > 1 && total - first <= FEW_INSTANCES;
        collection->buckets.items[b] = (Bucket){first, total - first, model->blends || b & BUCKET_FADED || culls_parts};
    }
    collection->instance_count = total;
}

bool tern_collect(Collection *collection, const CollectDesc *desc)
{
    spans_gather(&collection->spans, desc->query, (const size_t[]){sizeof(TernModel), 0});
    const size_t span_count = collection->spans.list.count, rows = collection->spans.rows;
    tern_array_resize(&collection->first_rows, span_count);
    tern_array_resize(&collection->keys, rows);
    tern_array_resize(&collection->matrices, rows);
    tern_array_resize(&collection->sources, rows);
    for (size_t s = 0, row = 0; s < span_count; row += collection->spans.list.items[s++].count) {
        collection->first_rows.items[s] = row;
    }
    const size_t grain = slice_grain(span_count, TERN_MIN(rows, (size_t)MAX_SLICES * SLICE_ROWS));
    const size_t slices = (span_count + grain - 1) / grain;

    Pass pass = {.collection = collection, .desc = desc};
    count_all(&pass, grain, slices);
    if (atomic_load(&pass.models_missing)) {
        upload_missing(collection, desc);
        count_all(&pass, grain, slices);
    }
    lay_out_buckets(&pass, slices);
    if (collection->instance_count == 0) {
        return true;
    }
    pass.instances =
        tern_buffer_map(desc->gfx, desc->instances, 0, collection->instance_count * sizeof(Instance), TERN_MAP_DISCARD);
    if (!pass.instances) {
        return false;
    }
    tern_parallel_for(desc->world, span_count, grain, write_spans, &pass);
    return tern_buffer_unmap(desc->gfx, desc->instances);
}

void tern_collection_free(Collection *collection)
{
    tern_array_free(&collection->buckets);
    tern_array_free(&collection->sources);
    tern_array_free(&collection->spans.list);
    tern_array_free(&collection->first_rows);
    tern_array_free(&collection->keys);
    tern_array_free(&collection->matrices);
    tern_array_free(&collection->counts);
}
