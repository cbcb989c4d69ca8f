// Readies a frame's batches: their models, materials and shaders.
#include "surfaces.h"

#include "prefetch.h"

bool tern_surfaces_setup(TernApp *app, Renderer *renderer)
{
    (void)app;
    renderer->surfaces = TERN_NEW(Surfaces);
    return true;
}

static void free_queue(Queue *queue)
{
    tern_array_free(&queue->items);
    tern_array_free(&queue->order);
    tern_array_free(&queue->spare);
}

void tern_surfaces_free(Renderer *renderer)
{
    Surfaces *surfaces = renderer->surfaces;
    tern_models_free(&surfaces->models, renderer->gfx);
    tern_roster_free(&surfaces->roster);
    tern_collection_free(&surfaces->seen);
    tern_collection_free(&surfaces->casters);
    free_queue(&surfaces->opaque);
    free_queue(&surfaces->late);
    free_queue(&surfaces->shadow);
    tern_array_free(&surfaces->blocks);
    tern_free(surfaces);
}

static bool wear_material(Renderer *renderer, Batch *batch)
{
    Surfaces *surfaces = renderer->surfaces;
    if (!surfaces->block_buffer.generation) {
        const TernBufferDesc desc = {.kind = TERN_BUFFER_UNIFORM, .dynamic = true, .label = "materials"};
        surfaces->block_buffer = tern_buffer_create(renderer->gfx, &desc);
    }
    MaterialBlock block;
    const bool loaded = tern_material_convert(renderer, &batch->look.material, &batch->material, &block);
    const size_t offset = surfaces->blocks.count, stride = tern_material_stride(renderer->gfx);
    batch->material.blocks = surfaces->block_buffer;
    batch->material.block_offset = offset;
    tern_array_resize(&surfaces->blocks, offset + stride);
    memcpy(memset(surfaces->blocks.items + offset, 0, stride), &block, sizeof block);
    return loaded;
}

static void upload_blocks(const Surfaces *surfaces, TernGfx *gfx)
{
    const size_t size = surfaces->blocks.count;
    void *to = size ? tern_buffer_map(gfx, surfaces->block_buffer, 0, size, TERN_MAP_DISCARD) : NULL;
    if (to) {
        memcpy(to, surfaces->blocks.items, size);
        tern_buffer_unmap(gfx, surfaces->block_buffer);
    }
}

// Returns whether all but its model has loaded.
static bool refresh_batch(Renderer *renderer, Batch *batch)
{
    Surfaces *surfaces = renderer->surfaces;
    tern_models_refresh(&surfaces->models, renderer, batch->model);
    const TernAsset asset = batch->look.state.shader;
    OwnShader *shader = batch->shader = asset.id ? tern_own_shader(renderer, asset) : NULL;
    if (shader && shader->key && !shader->broken && !shader->has_vertex && !shader->has_surface) {
        shader->broken = true;
        tern_log(TERN_LOG_ERROR,
                 "%s: a material needs `void vertex(inout Vertex v)` or `void surface(inout Surface s)`",
                 shader->label);
    }
    const bool dressed = !batch->look.has_material || wear_material(renderer, batch);
    return dressed && (!shader || shader->key);
}

static void sum_up_parts(Batch *batch)
{
    batch->box = box_grown(batch->model->box, batch->shader ? batch->shader->desc.reach : 0);
    batch->any_late = batch->any_lit = batch->any_casts = false;
    for (size_t p = 0; p < batch->model->parts.count; p++) {
        const Style style = style_of(batch, &batch->model->parts.items[p]);
        batch->any_late |= style.late;
        batch->any_lit |= style.shading != TERN_SHADING_UNLIT;
        batch->any_casts |= style.casts;
    }
}

static void warn_of_clear_tint(Surfaces *surfaces, const TernWorld *world)
{
    for (size_t s = 0; !surfaces->warned_of_clear_tint && s < surfaces->roster.stretches.count; s++) {
        const Stretch *stretch = &surfaces->roster.stretches.items[s];
        if (stretch->clear_row) {
            const TernModel model = stretch->models[stretch->clear_row - 1];
            const TernEntity entity = stretch->entities[stretch->clear_row - 1];
            const char *name = tern_asset_name(world, model.asset);
            const int scale = model.tint.a == 1 ? 255 : 1;
            surfaces->warned_of_clear_tint = true;
            tern_log(TERN_LOG_WARNING,
                     "entity %u:%u (%s) cannot be seen, because its TernModel.tint has alpha %d of 255: write "
                     "TERN_RGB(0x%02x%02x%02x) to show it, or add TernHidden to hide it on purpose",
                     entity.index, entity.generation, name ? name : "no asset", model.tint.a, model.tint.r * scale,
                     model.tint.g * scale, model.tint.b * scale);
        }
    }
}

// A turn is short here, so each link is asked for several turns before the next.
__attribute__((always_inline)) static inline void prefetch_after(const Roster *roster, size_t place)
{
    enum {
        TURNS = 4
    };
    if (place + (size_t)TURNS * LINK_COUNT >= roster->batches.count) {
        return;
    }
#pragma GCC unroll 4
    for (Link link = LINK_BATCH; link < LINK_COUNT; link++) {
        const Batch *batch = &roster->batches.items[place + (size_t)TURNS * (LINK_COUNT - link)];
        if (link == LINK_BATCH || atomic_load_explicit(&batch->live, memory_order_relaxed)) {
            prefetch_link(batch, 0, link);
        }
    }
}

void tern_surfaces_gather(Renderer *renderer, TernQuery *drawables)
{
    Surfaces *surfaces = renderer->surfaces;
    Roster *roster = &surfaces->roster;
    tern_roster_fill(roster, &surfaces->models, renderer, drawables);
    surfaces->blocks.count = roster->live_count = 0;
    for (size_t b = 0; b < roster->batches.count; b++) {
        prefetch_after(roster, b);
        Batch *batch = &roster->batches.items[b];
        const bool live = atomic_load_explicit(&batch->live, memory_order_relaxed);
        batch->ready = live && refresh_batch(renderer, batch);
        roster->live_count += live;
    }
    for (size_t b = 0; b < roster->batches.count; b++) {
        Batch *batch = &roster->batches.items[b];
        batch->ready = batch->ready && model_is_ready(batch->model) && batch->model->parts.count > 0;
        if (batch->ready) {
            sum_up_parts(batch);
        }
    }
    upload_blocks(surfaces, renderer->gfx);
    tern_roster_pose(roster, renderer);
    tern_surfaces_offer_lights(renderer);
    roster->stale = tern_models_evict(&surfaces->models, renderer);
    renderer->stats.models = (uint32_t)roster->rows;
    warn_of_clear_tint(surfaces, renderer->world);
}

static void compile_batch(Renderer *renderer, const View *view, const Batch *batch)
{
    for (size_t p = 0; p < batch->model->parts.count; p++) {
        const Part *part = &batch->model->parts.items[p];
        const Style style = style_of(batch, part);
        if (style.mesh->index_count == 0) {
            continue;
        }
        tern_surface_program(renderer, view, batch, part, PASS_COLOR);
        if (style.prefills && renderer->quality.prefill) {
            tern_surface_program(renderer, view, batch, part, PASS_PREFILL);
        }
        if (style.casts && view->uses & VIEW_FOR_SHADOWS) {
            tern_surface_program(renderer, view, batch, part, PASS_SHADOW);
        }
    }
}

// With none of them in view, with some, and with their shadows.
static void compile_for_lamps(Renderer *renderer, const View *view, const Batch *batch)
{
    const uint32_t additions[] = {0, VIEW_LAMPS, view->lamp_uses};
    View other = *view;
    for (size_t i = 0; i < TERN_COUNT(additions); i++) {
        other.uses = (view->uses & ~view->lamp_uses) | additions[i];
        compile_batch(renderer, &other, batch);
    }
}

void tern_surfaces_compile(Renderer *renderer, const View *view)
{
    View ahead = *view;
    ahead.uses |= view->sun_uses;
    Roster *roster = &renderer->surfaces->roster;
    const uint64_t for_view = (uint64_t)view->lamp_uses << 33 | (uint64_t)ahead.uses << 1 | renderer->quality.prefill;
    for (size_t b = 0; b < roster->batches.count; b++) {
        Batch *batch = &roster->batches.items[b];
        if (renderer->surfaces->seen.admitted.items[b] == NO_BUCKET) {
            continue;
        }
        const uint64_t key = tern_hash_combine(tern_hash_combine(for_view, batch->model->material_version),
                                               batch->shader ? batch->shader->key : 0);
        uint64_t *done = &batch->compiled_for[(size_t)(view - renderer->views.items) % TERN_COUNT(batch->compiled_for)];
        if (*done != key) {
            *done = key;
            compile_batch(renderer, &ahead, batch);
            if (batch->any_lit && view->lamp_uses && !renderer->waits_for_assets) {
                compile_for_lamps(renderer, &ahead, batch);
            }
        }
    }
}
