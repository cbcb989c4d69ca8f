// What each pass draws, and in which order.
#include "gfx/prefetch.h"
#include "prefetch.h"
#include "surfaces.h"

#include <math.h>

// A level is often one entity of many parts, most of them out of view.
static bool culls_parts(const Batch *batch)
{
    return batch->model->parts.count > 1 && !(batch->kind & KIND_POSED) && !batch->look.billboard &&
           !(batch->shader && batch->shader->has_vertex);
}

// Returns false if no instance shows the part. Otherwise it may give a better depth than the bucket's.
static bool find_part(const Collection *collection, const CollectDesc *desc, Item *item)
{
    const Bucket *bucket = &collection->buckets.items[item->bucket];
    const Batch *batch = &desc->roster->batches.items[item->bucket / 2];
    if (bucket->count > FEW_INSTANCES || !culls_parts(batch)) {
        return true;
    }
    const Box *box = &batch->model->parts.items[item->part].box;
    bool shows = false;
    item->depth = INFINITY;
    for (uint32_t i = bucket->first; i < bucket->first + bucket->count; i++) {
        const TernAffine *matrix = collection->sources.items[i].matrix;
        if (tern_cull_one(&desc->cull, matrix, box) & CULL_VISIBLE) {
            shows = true;
            item->depth = tern_min(item->depth, box_depth(desc->view, matrix, box));
        }
    }
    return shows;
}

static void push(Queue *queue, Item item, uint32_t key)
{
    const SortItem sorted = {key, (uint32_t)queue->items.count, 0};
    tern_array_push(&queue->order, sorted);
    tern_array_push(&queue->items, item);
}

static void queue_late(Queue *queue, const Collection *collection, const CollectDesc *desc, Item item)
{
    const Bucket *bucket = &collection->buckets.items[item.bucket];
    const Batch *batch = &desc->roster->batches.items[item.bucket / 2];
    const Box *box = batch->look.billboard ? &(const Box){0} : &batch->model->parts.items[item.part].box;
    const bool culls = culls_parts(batch);
    for (item.source = bucket->first; item.source < bucket->first + bucket->count; item.source++) {
        const TernAffine *matrix = collection->sources.items[item.source].matrix;
        if (!culls || tern_cull_one(&desc->cull, matrix, box) & CULL_VISIBLE) {
            item.depth = box_depth(desc->view, matrix, box);
            push(queue, item, ~sort_key_of(item.depth));
        }
    }
}

// Cut-outs come last, as they keep a GPU from testing depth early. Depths within a quarter octave count as one, so that
// neighbours with the same shaders are drawn together.
static uint32_t opaque_key(const CollectDesc *desc, const Style *style, const Item *item)
{
    const uint32_t shaders = (uint32_t)tern_hash_u64((uint64_t)style->material->uses << 32 | style->mesh->uses) >> 12;
    const uint32_t depth = sort_key_of(item->depth) >> 21;
    return desc->sort ? (style->material->uses & USES_MASK ? 1u << 31 : 0) | depth << 20 | shaders : 0;
}

// Zero for what particles are sorted among.
static int32_t rank_of(const Batch *batch)
{
    const int order = TERN_MIN(TERN_MAX(batch->look.state.order, -(1 << 29)), 1 << 29);
    return 2 * order + (batch->look.state.depth_test == TERN_OFF);
}

static void sort_order(Queue *queue)
{
    tern_array_resize(&queue->spare, queue->order.count);
    if (sort_by_key(queue->order.items, queue->spare.items, queue->order.count) != queue->order.items) {
        memcpy(queue->order.items, queue->spare.items, queue->order.count * sizeof(SortItem));
    }
}

static void sort_queue(Queue *queue, const Roster *roster)
{
    sort_order(queue);
    bool ranked = false;
    for (size_t i = 0; i < queue->order.count; i++) {
        const int32_t rank = rank_of(&roster->batches.items[queue->items.items[queue->order.items[i].item].bucket / 2]);
        queue->order.items[i].key = (uint32_t)rank ^ 1u << 31;
        ranked |= rank != 0;
    }
    if (ranked) {
        sort_order(queue);
    }
}

// `late` is null for shadows.
static void fill_queues(Queue *opaque, Queue *late, const Collection *collection, const CollectDesc *desc)
{
    opaque->items.count = opaque->order.count = 0;
    for (uint32_t b = 0; b < collection->buckets.count; b++) {
        const Batch *batch = &desc->roster->batches.items[b / 2];
        for (uint32_t p = 0; collection->buckets.items[b].count > 0 && p < batch->model->parts.count; p++) {
            const Style style = style_of(batch, &batch->model->parts.items[p]);
            Item item = {.bucket = b, .part = p, .depth = collection->buckets.items[b].depth};
            if (style.mesh->index_count == 0) {
                continue;
            }
            if (late && style.late) {
                queue_late(late, collection, desc, item);
            } else if ((late || style.casts) && find_part(collection, desc, &item)) {
                push(opaque, item, opaque_key(desc, &style, &item));
            }
        }
    }
}

void tern_surfaces_collect(Renderer *renderer, const View *view)
{
    Surfaces *surfaces = renderer->surfaces;
    const CollectDesc desc = {&surfaces->roster, view, view->cull, .sort = renderer->quality.sort};
    tern_collect(&surfaces->seen, renderer, &desc);
    renderer->stats.drawn += surfaces->seen.instance_count;
    surfaces->late.items.count = surfaces->late.order.count = 0;
    fill_queues(&surfaces->opaque, &surfaces->late, &surfaces->seen, &desc);
    sort_queue(&surfaces->opaque, &surfaces->roster);
    sort_queue(&surfaces->late, &surfaces->roster);
    surfaces->any_lit = false;
    for (size_t b = 0; b < surfaces->seen.admitted.count; b++) {
        surfaces->any_lit |= surfaces->seen.admitted.items[b] != NO_BUCKET && surfaces->roster.batches.items[b].any_lit;
    }
}

bool tern_surfaces_any_lit(const Renderer *renderer)
{
    return renderer->surfaces->any_lit;
}

__attribute__((always_inline)) static inline void prefetch_after(const Renderer *renderer, const Queue *queue,
                                                                 size_t place)
{
    const Batch *batches = renderer->surfaces->roster.batches.items;
    if (place + LINK_COUNT + 1 >= queue->order.count) {
        return;
    }
#pragma GCC unroll 4
    for (Link link = LINK_BATCH; link < LINK_COUNT; link++) {
        const Item *item = &queue->items.items[queue->order.items[place + LINK_COUNT + 1 - link].item];
        prefetch_link(&batches[item->bucket / 2], item->part, link);
    }
    const Item *next = &queue->items.items[queue->order.items[place + 1].item];
    const Model *model = batches[next->bucket / 2].model;
    const Mesh *mesh = &model->kit->meshes.items[model->parts.items[next->part].mesh];
    tern_gl_prefetch_buffer(renderer->gfx, mesh->vertices);
    tern_gl_prefetch_buffer(renderer->gfx, mesh->indices);
}

static void draw_queue(Renderer *renderer, const View *view, SurfacePass pass, const Casters *casters)
{
    const Surfaces *surfaces = renderer->surfaces;
    const Queue *queue = casters ? &surfaces->shadow : &surfaces->opaque;
    const Collection *collection = casters ? &surfaces->casters : &surfaces->seen;
    for (size_t i = 0; i < queue->order.count; i++) {
        prefetch_after(renderer, queue, i);
        const Item item = queue->items.items[queue->order.items[i].item];
        const Bucket bucket = collection->buckets.items[item.bucket];
        const Batch *batch = &surfaces->roster.batches.items[item.bucket / 2];
        if (pass != PASS_PREFILL || style_of(batch, &batch->model->parts.items[item.part]).prefills) {
            const Run run = {item.bucket, item.part, &collection->buffers, bucket.first, bucket.count, casters};
            tern_surface_draw(renderer, view, &run, pass);
        }
    }
}

void tern_surfaces_draw_prefill(Renderer *renderer, const View *view)
{
    draw_queue(renderer, view, PASS_PREFILL, NULL);
}

void tern_surfaces_draw_opaque(Renderer *renderer, const View *view)
{
    draw_queue(renderer, view, PASS_COLOR, NULL);
}

uint32_t tern_surfaces_draw_casters(Renderer *renderer, const View *view, const Casters *casters)
{
    Surfaces *surfaces = renderer->surfaces;
    CollectDesc desc = {&surfaces->roster,
                        view,
                        {tern_frustum_from_matrix(&casters->to_clip), view->cull.eye},
                        .shadows = true,
                        .except = casters->except};
    if (casters->clamp_depth) {
        desc.cull.frustum.planes[NEAR_PLANE] = tern_vec4(0, 0, 0, 1);
    }
    tern_collect(&surfaces->casters, renderer, &desc);
    fill_queues(&surfaces->shadow, NULL, &surfaces->casters, &desc);
    if (surfaces->shadow.items.count > 0) {
        // The camera's axes stay, so that billboards cast the shadow of what is seen.
        View from_light = *view;
        from_light.block.to_clip = casters->to_clip;
        from_light.inputs[INPUT_VIEW] = tern_scratch_block(renderer, &from_light.block, sizeof from_light.block);
        draw_queue(renderer, &from_light, PASS_SHADOW, casters);
    }
    return surfaces->casters.instance_count;
}

static bool write_late(Renderer *renderer, const View *view)
{
    Surfaces *surfaces = renderer->surfaces;
    const Queue *queue = &surfaces->late;
    Instance *instances = NULL;
    uint32_t *poses = NULL;
    if (queue->order.count == 0 ||
        !tern_instances_map(&surfaces->late_buffers, renderer->gfx, queue->order.count,
                            surfaces->seen.posed_count ? queue->order.count : 0, &instances, &poses)) {
        return false;
    }
    for (size_t i = 0; i < queue->order.count; i++) {
        const Source source = surfaces->seen.sources.items[queue->items.items[queue->order.items[i].item].source];
        instance_write(&instances[i], source.matrix, source.tint, view->cull.eye);
        if (poses) {
            poses[i] = source.pose_texel;
        }
    }
    tern_instances_unmap(&surfaces->late_buffers, renderer->gfx, poses);
    return true;
}

void tern_surfaces_draw_transparent(Renderer *renderer, const View *view)
{
    const Surfaces *surfaces = renderer->surfaces;
    const Queue *queue = &surfaces->late;
    const uint32_t count = write_late(renderer, view) ? (uint32_t)queue->order.count : 0;
    float next_emitter = tern_effects_draw_beyond(renderer, view, INFINITY);
    Run run = {.buffers = &surfaces->late_buffers};
    for (uint32_t i = 0; i < count; i++) {
        const Item item = queue->items.items[queue->order.items[i].item];
        const int32_t rank = rank_of(&surfaces->roster.batches.items[item.bucket / 2]);
        const float depth = rank < 0 ? INFINITY : rank > 0 ? -INFINITY : item.depth;
        const bool emitter_first = next_emitter > -INFINITY && next_emitter >= depth;
        if (run.count > 0 && (emitter_first || item.bucket != run.bucket || item.part != run.part)) {
            tern_surface_draw(renderer, view, &run, PASS_COLOR);
            run.count = 0;
        }
        next_emitter = emitter_first ? tern_effects_draw_beyond(renderer, view, depth) : next_emitter;
        run = (Run){item.bucket, item.part, run.buffers, i - run.count, run.count + 1, NULL};
    }
    if (run.count > 0) {
        tern_surface_draw(renderer, view, &run, PASS_COLOR);
    }
    tern_effects_draw_beyond(renderer, view, -INFINITY);
}
