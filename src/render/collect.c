// A counting sort in two parallel passes: the first culls and counts, the second writes each instance straight to its
// place in the GPU's buffer.
#include "collect.h"

#include <stdatomic.h>
#include <string.h>

#define NO_BUCKET UINT32_MAX

enum {
    MAX_SLICES = 32, // Each has a count for every bucket.
    CACHE_LINE_COUNTS = 16,
    WRITE_AHEAD = 24, // Instances whose memory is fetched before they are written.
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

static uint32_t kind_of(const TernModel *model)
{
    return (model->unlit ? BUCKET_UNLIT : 0u) | (model->tint.a == 0    ? NO_BUCKET
                                                 : model->tint.a < 255 ? BUCKET_FADED
                                                                       : 0u);
}

// Whether the models differ in nothing but their colour.
static bool are_alike(const TernModel *models, size_t count)
{
    typedef uint64_t Bits __attribute__((vector_size(sizeof(TernModel)), aligned(8), may_alias));
    const Bits *bits = (const Bits *)models;
    Bits any = {0};
#pragma GCC unroll 8
    for (size_t i = 1; i < count; i++) {
        any |= bits[i] ^ bits[0];
    }
    uint8_t bytes[sizeof any];
    memcpy(bytes, &any, sizeof any);
    return (any[0] | bytes[offsetof(TernModel, tint.a)] | bytes[offsetof(TernModel, unlit)]) == 0;
}

static bool all_equal(const int32_t *results, size_t count, int32_t value)
{
    return results[0] == value && memcmp(results, results + 1, (count - 1) * sizeof *results) == 0;
}

// Gives each row its key but for mirroring. Rows that are left out get a matrix and a box all the same.
static void classify(Pass *pass, Span span, uint32_t *keys, const TernAffine **matrices, const void **boxes)
{
    const TernModel *models = span.columns[0];
    LastModel last = {0, NO_BUCKET, &no_box};
    for (size_t i = 0; i < span.count; i++) {
        if (TERN_UNLIKELY(models[i].asset.id != last.id)) {
            last = find_model(pass, models[i].asset);
        }
        keys[i] = matrices[i] ? last.key | kind_of(&models[i]) : NO_BUCKET;
        matrices[i] = matrices[i] ? matrices[i] : &no_matrix;
        boxes[i] = last.box;
    }
    const TernRenderSettings *settings = pass->desc->settings;
    if (settings->filter) {
        bool shown[SPAN_ROWS];
        memset(shown, true, span.count);
        settings->filter(settings->filter_user, span.entities, span.count, shown);
        for (size_t i = 0; i < span.count; i++) {
            keys[i] |= shown[i] ? 0 : NO_BUCKET;
        }
    }
}

// As `{255, 0, 0}` and `{1, 0, 0, 1}` are.
static bool is_clear(TernColor8 tint)
{
    return tint.a == 0 || (tint.r | tint.g | tint.b | tint.a) == 1;
}

static uint32_t find_clear_row(Span span, const TernAffine *const *matrices)
{
    const TernModel *models = span.columns[0];
    for (uint32_t i = 0; i < span.count; i++) {
        if (is_clear(models[i].tint) && matrices[i] != &no_matrix) {
            return i;
        }
    }
    return NO_ROW;
}

static void count_span(Pass *pass, Span span, Stretch *stretch, uint32_t *counts)
{
    const TernModel *models = span.columns[0];
    uint32_t *keys = pass->collection->keys.items + stretch->first_row;
    const TernAffine **matrices = pass->collection->matrices.items + stretch->first_row;
    const size_t shown = tern_drawn_transforms(pass->desc->drawn, span.entities, span.count, matrices);

    const void *boxes[SPAN_ROWS];
    int32_t results[SPAN_ROWS];
    Culling culling = {pass->desc->view, span.count, (const void *const *)matrices, NULL, NULL, results};
    uint32_t shared = 0;
    if (shown == span.count && !pass->desc->settings->filter && are_alike(models, span.count)) {
        const LastModel model = find_model(pass, models->asset);
        shared = model.key | kind_of(models);
        culling.box = model.box;
        stretch->clear_row = is_clear(models->tint) ? 0 : NO_ROW;
    } else {
        classify(pass, span, keys, matrices, boxes);
        culling.boxes = boxes;
        stretch->clear_row = find_clear_row(span, matrices);
    }
    tern_cull(&culling);

    const bool whole = !culling.boxes && shared != NO_BUCKET && all_equal(results, span.count, CULL_VISIBLE);
    stretch->bucket = whole ? shared : NO_BUCKET;
    if (whole) {
        counts[shared] += (uint32_t)span.count;
        return;
    }
    for (size_t i = 0; i < span.count; i++) {
        const uint32_t key = culling.boxes ? keys[i] : shared;
        keys[i] = results[i] & CULL_VISIBLE ? key | ((uint32_t)results[i] & CULL_MIRRORED) : NO_BUCKET;
        if (keys[i] != NO_BUCKET) {
            counts[keys[i]]++;
        }
    }
}

static void count_spans(void *user, TernSlice slice)
{
    Pass *pass = user;
    Collection *collection = pass->collection;
    uint32_t *counts = collection->counts.items + slice.index * pass->stride;
    memset(counts, 0, pass->stride * sizeof *counts);
    for (size_t s = slice.begin; s < slice.end; s++) {
        count_span(pass, collection->spans.list.items[s], &collection->stretches.items[s], counts);
    }
}

static void write_span(const Pass *pass, Span span, Stretch stretch, uint32_t *next)
{
    const Collection *collection = pass->collection;
    const Bucket *buckets = collection->buckets.items;
    const TernModel *models = span.columns[0];
    const uint32_t *keys = collection->keys.items + stretch.first_row;
    const TernAffine *const *matrices = collection->matrices.items + stretch.first_row;
    const TernVec3 eye = pass->desc->view->eye;
    Instance *instances = pass->instances;
    if (stretch.bucket != NO_BUCKET && !buckets[stretch.bucket].has_sources) {
        instances += next[stretch.bucket];
        next[stretch.bucket] += (uint32_t)span.count;
        for (size_t i = 0; i < span.count; i++) {
            __builtin_prefetch(&instances[TERN_MIN(i + WRITE_AHEAD, span.count - 1)], 1);
            instance_write(&instances[i], (Source){matrices[i], models[i].tint}, eye);
        }
        return;
    }
    for (size_t i = 0; i < span.count; i++) {
        const uint32_t key = stretch.bucket != NO_BUCKET ? stretch.bucket : keys[i];
        if (key == NO_BUCKET) {
            continue;
        }
        const uint32_t place = next[key]++;
        const Source source = {matrices[i], models[i].tint};
        instance_write(&instances[place], source, eye);
        if (buckets[key].has_sources) {
            collection->sources.items[place] = source;
        }
    }
}

static void write_spans(void *user, TernSlice slice)
{
    const Pass *pass = user;
    const Collection *collection = pass->collection;
    for (size_t s = slice.begin; s < slice.end; s++) {
        write_span(pass, collection->spans.list.items[s], collection->stretches.items[s],
                   collection->counts.items + slice.index * pass->stride);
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
    tern_array_resize(&collection->stretches, span_count);
    tern_array_resize(&collection->keys, rows);
    tern_array_resize(&collection->matrices, rows);
    tern_array_resize(&collection->sources, rows);
    for (size_t s = 0, row = 0; s < span_count; row += collection->spans.list.items[s++].count) {
        collection->stretches.items[s].first_row = row;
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
    tern_array_free(&collection->stretches);
    tern_array_free(&collection->keys);
    tern_array_free(&collection->matrices);
    tern_array_free(&collection->counts);
}
