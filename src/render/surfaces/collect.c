// A counting sort in two parallel passes: the first culls and counts, the second writes each instance straight to its
// place in the GPU's buffer. Small buckets take a third, which puts them in order of depth.
//
// A stretch of a crowd that lay wholly in view is counted as showing in the next frame too, and tested while it is
// written. What has left the view by then is drawn in vain for that one frame.
#include "collect.h"

enum {
    CACHE_LINE_COUNTS = 16,
};

typedef struct Pass {
    Collection *collection;
    const CollectDesc *desc;
    const TernRenderSettings *settings;
    size_t stride;  // Of the counts, from one slice to the next.
    size_t trusted; // How many stretches may go by `lasting`.
    Instance *instances;
    uint32_t *poses;
} Pass;

static const Box no_box;

static uint32_t admitted(const Pass *pass, uint32_t batch)
{
    return batch == NO_BATCH ? NO_BUCKET : pass->collection->admitted.items[batch];
}

// Gives each row its box, and its key but for mirroring.
static void admit_rows(const Pass *pass, const Stretch *stretch, uint32_t *keys, const void **boxes)
{
    const Roster *roster = pass->desc->roster;
    bool shown[SPAN_ROWS];
    memset(shown, true, stretch->count);
    if (pass->settings->filter) {
        const TernDrawFilterView view = {pass->desc->view->entity, pass->desc->shadows};
        pass->settings->filter(pass->settings->filter_user, &view, stretch->entities, stretch->count, shown);
    }
    for (size_t i = 0, row = stretch->first_row; i < stretch->count; i++, row++) {
        const uint32_t batch = stretch->uniform ? stretch->batch : roster->row_batches.items[row];
        const bool wanted = shown[i] && !tern_entity_equal(stretch->entities[i], pass->desc->except);
        keys[i] = wanted ? admitted(pass, batch) : NO_BUCKET;
        boxes[i] = keys[i] == NO_BUCKET ? &no_box : roster_box(roster, stretch, row, batch);
    }
}

// Returns the bucket that all its rows go to, EMPTY_STRETCH, or NO_BUCKET if they have keys.
static uint32_t count_stretch(const Pass *pass, const Stretch *stretch, uint32_t *counts)
{
    const Roster *roster = pass->desc->roster;
    const uint32_t shared = admitted(pass, stretch->batch);
    if (stretch->uniform && shared == NO_BUCKET) {
        return EMPTY_STRETCH;
    }
    uint32_t *keys = pass->collection->keys.items + stretch->first_row;
    const void *boxes[SPAN_ROWS];
    int32_t results[SPAN_ROWS];
    Culling culling = {&pass->desc->cull, stretch->count,
                       (const void *const *)roster->matrices.items + stretch->first_row, .results = results};
    if (stretch->uniform && !pass->settings->filter && tern_entity_is_null(pass->desc->except)) {
        culling.box = &roster->batches.items[stretch->batch].box;
    } else {
        admit_rows(pass, stretch, keys, boxes);
        culling.boxes = boxes;
    }
    tern_cull(&culling);
    if (!culling.boxes && memcmp(results, results + 1, (stretch->count - 1) * sizeof *results) == 0) {
        const uint32_t bucket = shared | ((uint32_t)results[0] & CULL_MIRRORED);
        counts[bucket] += results[0] & CULL_VISIBLE ? (uint32_t)stretch->count : 0;
        return results[0] & CULL_VISIBLE ? bucket : EMPTY_STRETCH;
    }
    for (size_t i = 0; i < stretch->count; i++) {
        const uint32_t key = culling.boxes ? keys[i] : shared;
        keys[i] = results[i] & CULL_VISIBLE ? key | ((uint32_t)results[i] & CULL_MIRRORED) : NO_BUCKET;
        if (keys[i] != NO_BUCKET) {
            counts[keys[i]]++;
        }
    }
    return NO_BUCKET;
}

static void count_slice(void *user, TernSlice slice)
{
    const Pass *pass = user;
    uint32_t *counts = pass->collection->counts.items + slice.index * pass->stride;
    memset(counts, 0, pass->stride * sizeof *counts);
    for (size_t s = slice.begin; s < slice.end; s++) {
        const Stretch *stretch = &pass->desc->roster->stretches.items[s];
        const uint32_t last = s < pass->trusted ? pass->collection->lasting.items[s] : NO_BUCKET;
        pass->collection->lasting.items[s] = NO_BUCKET;
        if (last != NO_BUCKET && stretch->uniform && stretch->unmirrored && last == admitted(pass, stretch->batch)) {
            pass->collection->whole.items[s] = last;
            counts[last] += (uint32_t)stretch->count;
        } else {
            pass->collection->whole.items[s] = count_stretch(pass, stretch, counts);
        }
    }
}

static void write_stretch(const Pass *pass, const Stretch *stretch, uint32_t whole, uint32_t *next)
{
    const Collection *collection = pass->collection;
    const Roster *roster = pass->desc->roster;
    const TernModel *models = stretch->models;
    const uint32_t *keys = collection->keys.items + stretch->first_row;
    const TernAffine *const *matrices = roster->matrices.items + stretch->first_row;
    const TernVec3 eye = pass->desc->cull.eye;
    const size_t count = stretch->count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = whole != NO_BUCKET ? whole : keys[i];
        if (key == NO_BUCKET) {
            continue;
        }
        const Bucket *bucket = &collection->buckets.items[key];
        const uint32_t place = next[key]++;
        const bool posed = place < collection->posed_count;
        const uint32_t texel = posed ? roster->pose_texels.items[stretch->first_row + i] : 0;
        if (bucket->has_sources) {
            collection->sources.items[place] = (Source){matrices[i], models[i].tint, texel};
        }
        if (!bucket->sorted) {
            instance_write(&pass->instances[place], matrices[i], models[i].tint, eye);
        }
        if (!bucket->sorted && posed) {
            pass->poses[place] = texel;
        }
    }
}

static void write_slice(void *user, TernSlice slice)
{
    const Pass *pass = user;
    Collection *collection = pass->collection;
    const Roster *roster = pass->desc->roster;
    uint32_t *next = collection->counts.items + slice.index * pass->stride;
    for (size_t s = slice.begin; s < slice.end; s++) {
        const Stretch *stretch = &roster->stretches.items[s];
        const uint32_t whole = collection->whole.items[s];
        if (whole < EMPTY_STRETCH && !collection->buckets.items[whole].has_sources) {
            const bool inside = tern_crowd_write(&pass->desc->cull, roster->matrices.items + stretch->first_row,
                                                 stretch->models, stretch->count, pass->instances + next[whole]);
            collection->lasting.items[s] = inside ? whole : NO_BUCKET;
            next[whole] += (uint32_t)stretch->count;
        } else if (whole != EMPTY_STRETCH) {
            write_stretch(pass, stretch, whole, next);
        }
    }
}

static void sort_bucket(const Pass *pass, Bucket *bucket, const Box *box)
{
    const Collection *collection = pass->collection;
    const Source *sources = collection->sources.items + bucket->first;
    SortItem *order = collection->order.items + 2 * (size_t)bucket->first;
    for (uint32_t i = 0; i < bucket->count; i++) {
        order[i] = (SortItem){sort_key_of(box_depth(pass->desc->view, sources[i].matrix, box)), i, 0};
    }
    order = sort_by_key(order, order + bucket->count, bucket->count);
    bucket->depth = box_depth(pass->desc->view, sources[order->item].matrix, box);
    for (uint32_t i = 0, place = bucket->first; i < bucket->count; i++, place++) {
        const Source source = sources[order[i].item];
        instance_write(&pass->instances[place], source.matrix, source.tint, pass->desc->cull.eye);
        if (place < collection->posed_count) {
            pass->poses[place] = source.pose_texel;
        }
    }
}

static void sort_slice(void *user, TernSlice slice)
{
    const Pass *pass = user;
    for (size_t b = slice.begin; b < slice.end; b++) {
        if (pass->collection->buckets.items[b].sorted) {
            sort_bucket(pass, &pass->collection->buckets.items[b], &pass->desc->roster->batches.items[b / 2].box);
        }
    }
}

// Turns each slice's counts into the places where it starts writing. Returns how many instances are to be sorted.
static size_t lay_out_buckets(const Pass *pass, uint32_t kind)
{
    Collection *collection = pass->collection;
    const CollectDesc *desc = pass->desc;
    size_t sorted_count = 0;
    for (size_t b = 0; b < collection->buckets.count; b++) {
        const Batch *batch = &desc->roster->batches.items[b / 2];
        if ((batch->kind & KIND_POSED) != kind) {
            continue;
        }
        Bucket bucket = {.first = collection->instance_count};
        for (size_t slice = 0; slice < desc->roster->slices; slice++) {
            uint32_t *count = &collection->counts.items[slice * pass->stride + b];
            bucket.count += *count;
            *count = bucket.first + bucket.count - *count;
        }
        bucket.sorted = desc->sort && bucket.count > 0 && bucket.count <= SORTED_INSTANCES;
        bucket.has_sources = bucket.sorted || bucket.count <= FEW_INSTANCES || (batch->any_late && !desc->shadows);
        collection->buckets.items[b] = bucket;
        collection->instance_count += bucket.count;
        sorted_count += bucket.sorted ? bucket.count : 0;
    }
    return sorted_count;
}

static void admit_batches(Collection *collection, const CollectDesc *desc)
{
    const Roster *roster = desc->roster;
    tern_array_resize(&collection->admitted, roster->batches.count);
    for (uint32_t b = 0; b < roster->batches.count; b++) {
        const Batch *batch = &roster->batches.items[b];
        const uint32_t layers = batch->look.state.layers ? batch->look.state.layers : 1;
        const bool wanted = batch->ready && layers & desc->view->camera.layers && (!desc->shadows || batch->any_casts);
        collection->admitted.items[b] = wanted ? 2 * b : NO_BUCKET;
    }
}

bool tern_instances_map(InstanceBuffers *buffers, TernGfx *gfx, size_t count, size_t posed_count, Instance **instances,
                        uint32_t **poses)
{
    if (!buffers->instances.generation) {
        buffers->instances = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "instances"});
        buffers->poses = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "places of poses"});
    }
    *instances = tern_buffer_map(gfx, buffers->instances, 0, count * sizeof **instances, TERN_MAP_DISCARD);
    *poses = *instances && posed_count
                 ? tern_buffer_map(gfx, buffers->poses, 0, posed_count * sizeof **poses, TERN_MAP_DISCARD)
                 : NULL;
    if (*instances && posed_count && !*poses) {
        tern_buffer_unmap(gfx, buffers->instances);
        return false;
    }
    return *instances;
}

void tern_instances_unmap(const InstanceBuffers *buffers, TernGfx *gfx, const uint32_t *poses)
{
    tern_buffer_unmap(gfx, buffers->instances);
    if (poses) {
        tern_buffer_unmap(gfx, buffers->poses);
    }
}

void tern_collect(Collection *collection, const Renderer *renderer, const CollectDesc *desc)
{
    const Roster *roster = desc->roster;
    Pass pass = {collection, desc, tern_resource(renderer->world, TernRenderSettings),
                 .stride = 2 * roster->batches.count + CACHE_LINE_COUNTS};
    // Several views, and shadow maps, take turns with one collection.
    pass.trusted =
        renderer->views.count == 1 && !desc->shadows && !pass.settings->filter ? collection->lasting.count : 0;
    admit_batches(collection, desc);
    tern_array_resize(&collection->lasting, roster->stretches.count);
    tern_array_resize(&collection->buckets, 2 * roster->batches.count);
    tern_array_resize(&collection->whole, roster->stretches.count);
    tern_array_resize(&collection->keys, roster->rows);
    tern_array_resize(&collection->sources, roster->rows);
    tern_array_resize(&collection->order, desc->sort ? 2 * roster->rows : 0);
    tern_array_resize(&collection->counts, roster->slices * pass.stride);
    tern_parallel_for(renderer->world, roster->stretches.count, roster->grain, count_slice, &pass);

    collection->instance_count = 0;
    size_t sorted_count = lay_out_buckets(&pass, KIND_POSED);
    collection->posed_count = collection->instance_count;
    sorted_count += lay_out_buckets(&pass, 0);
    if (collection->instance_count == 0 ||
        !tern_instances_map(&collection->buffers, renderer->gfx, collection->instance_count, collection->posed_count,
                            &pass.instances, &pass.poses)) {
        collection->buckets.count = collection->whole.count = collection->instance_count = 0;
        return;
    }
    tern_parallel_for(renderer->world, roster->stretches.count, roster->grain, write_slice, &pass);
    if (sorted_count) {
        tern_parallel_for(renderer->world, collection->buckets.count,
                          slice_grain(collection->buckets.count, 4 * sorted_count), sort_slice, &pass);
    }
    tern_instances_unmap(&collection->buffers, renderer->gfx, pass.poses);
}

// The device frees its own objects.
void tern_collection_free(Collection *collection)
{
    tern_array_free(&collection->buckets);
    tern_array_free(&collection->sources);
    tern_array_free(&collection->admitted);
    tern_array_free(&collection->whole);
    tern_array_free(&collection->lasting);
    tern_array_free(&collection->keys);
    tern_array_free(&collection->counts);
    tern_array_free(&collection->order);
}
