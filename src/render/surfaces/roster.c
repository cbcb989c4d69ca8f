// Batches last from frame to frame, so threads can look them up. The few stretches that need a new one are done again
// on one thread.
#include "roster.h"

#include "scene/placer.h"

#include <string.h>

enum {
    SPARE_BATCHES = 256 // Dead ones that are put up with, beyond as many as are live.
};

// Without the padding at their ends.
#define STATE_BYTES (offsetof(TernRenderState, depth_bias) + sizeof(float))
#define MATERIAL_BYTES (offsetof(TernMaterial, pixelated) + sizeof(bool))

typedef struct Filling {
    Roster *roster;
    Models *models; // Null while threads share the roster.
    const Renderer *renderer;
    const TernDrawn *drawn;
    float detail;
} Filling;

// A look and its hash.
typedef struct Outfit {
    Look look;
    uint64_t key;
} Outfit;

static const TernAffine no_matrix;

static uint32_t find_batch(const Filling *filling, Stretch *stretch, const Outfit *outfit, TernAsset asset,
                           uint32_t kind)
{
    Roster *roster = filling->roster;
    const uint64_t key = tern_hash_combine(outfit->key + kind, asset.id);
    uint64_t index = roster->batches.count;
    if (asset.id == 0) {
        return NO_BATCH;
    }
    if (!tern_map_get(&roster->by_key, key, &index)) {
        if (!filling->models) {
            stretch->missed = true;
            return NO_BATCH;
        }
        Model *model = tern_models_find(filling->models, filling->renderer->world, asset);
        tern_map_set(&roster->by_key, key, index);
        tern_array_push(&roster->batches, (Batch){.model = model, .look = outfit->look, .kind = kind});
    }
    atomic_bool *live = &roster->batches.items[index].live;
    if (!atomic_load_explicit(live, memory_order_relaxed)) {
        atomic_store_explicit(live, true, memory_order_relaxed);
    }
    return (uint32_t)index;
}

static uint32_t kind_of(const TernModel *model)
{
    return (model->unlit ? KIND_UNLIT : 0u) | (model->tint.a < 255 ? KIND_FADED : 0u);
}

// As `{255, 0, 0}` and `{1, 0, 0, 1}` are.
static bool is_clear(TernColor8 tint)
{
    return tint.a == 0 || (tint.r | tint.g | tint.b | tint.a) == 1;
}

// Whether the models differ in nothing but their colour.
static bool are_alike(const TernModel *models, size_t count)
{
    typedef uint64_t Bits __attribute__((vector_size(sizeof(TernModel)), aligned(8), may_alias));
    const Bits *bits = (const Bits *)models;
    Bits any = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        any |= ((bits[i] ^ bits[0]) | (bits[i + 1] ^ bits[0])) | ((bits[i + 2] ^ bits[0]) | (bits[i + 3] ^ bits[0]));
    }
    for (; i < count; i++) {
        any |= bits[i] ^ bits[0];
    }
    uint8_t bytes[sizeof any];
    memcpy(bytes, &any, sizeof any);
    return (any[0] | bytes[offsetof(TernModel, tint.a)] | bytes[offsetof(TernModel, unlit)]) == 0;
}

// Equal values with unlike bytes only cost a look-up.
static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool looks_as_before(const Stretch *s, size_t i)
{
    return (!s->materials || same_bytes(&s->materials[i], &s->materials[i - 1], MATERIAL_BYTES)) &&
           (!s->states || same_bytes(&s->states[i], &s->states[i - 1], STATE_BYTES)) &&
           (!s->billboards || s->billboards[i].upright == s->billboards[i - 1].upright) &&
           (!s->parents || tern_entity_equal(s->parents[i].entity, s->parents[i - 1].entity));
}

static void dress(const Filling *filling, const Stretch *stretch, size_t i, Outfit *outfit)
{
    Look *look = &outfit->look;
    look->state = tern_state_merge(
        stretch->states ? &stretch->states[i] : NULL,
        stretch->parents ? tern_states_below(&filling->roster->states, stretch->parents[i].entity) : NULL);
    look->billboard = !stretch->billboards             ? 0u
                      : stretch->billboards[i].upright ? USES_UPRIGHT_BILLBOARD
                                                       : USES_BILLBOARD;
    uint64_t version = 0;
    const bool alone = tern_shader_desc(filling->renderer->world, look->state.shader, &version).per_entity;
    look->entity = alone ? stretch->entities[i] : (TernEntity){0};
    outfit->key =
        tern_hash_bytes(&look->state, STATE_BYTES, tern_hash_combine(look->billboard, tern_entity_bits(look->entity)));
    look->has_material = stretch->materials;
    if (look->has_material) {
        look->material = stretch->materials[i];
        outfit->key = tern_hash_bytes(&look->material, MATERIAL_BYTES, outfit->key);
    }
}

static TernAsset choose_level(const Filling *filling, const TernDetail *detail, TernAsset asset,
                              const TernAffine *matrix)
{
    float nearest = __FLT_MAX__, reached = 0;
    for (size_t v = 0; v < filling->renderer->views.count; v++) {
        const TernVec3 away = tern_vec3_sub(tern_affine_position(matrix), filling->renderer->views.items[v].cull.eye);
        nearest = tern_min(nearest, tern_vec3_dot(away, away));
    }
    for (size_t l = 0; l < TERN_MAX_DETAIL_LEVELS; l++) {
        const float from = detail->levels[l].distance * filling->detail;
        if (from > reached && from * from <= nearest) {
            reached = from;
            asset = detail->levels[l].asset;
        }
    }
    return asset;
}

// Every level is loaded and compiled before it is needed.
static void keep_levels(const Filling *filling, Stretch *stretch, size_t i, const Outfit *outfit, uint32_t kind)
{
    find_batch(filling, stretch, outfit, stretch->models[i].asset, kind);
    for (size_t l = 0; l < TERN_MAX_DETAIL_LEVELS; l++) {
        if (stretch->details[i].levels[l].distance > 0) {
            find_batch(filling, stretch, outfit, stretch->details[i].levels[l].asset, kind);
        }
    }
}

static void classify_rows(const Filling *filling, Stretch *stretch, const TernAffine **matrices, uint32_t *batches)
{
    const TernPoseData *poses[SPAN_ROWS];
    if (stretch->may_pose) {
        tern_drawn_poses(filling->drawn, stretch->entities, stretch->count, poses);
    }
    Outfit outfit = {0};
    TernAsset last_asset = {0};
    uint32_t last_kind = 0, batch = NO_BATCH;
    for (size_t i = 0; i < stretch->count; i++) {
        const TernModel *model = &stretch->models[i];
        // A hidden entity has no pose yet, but needs the shaders for one.
        const uint32_t kind = kind_of(model) | (stretch->may_pose && (poses[i] || !matrices[i]) ? KIND_POSED : 0u);
        bool changed = i == 0 || outfit.look.entity.generation || !looks_as_before(stretch, i);
        if (changed) {
            dress(filling, stretch, i, &outfit);
        }
        changed |= kind != last_kind;
        TernAsset asset = model->asset;
        if (stretch->details && asset.id) {
            if (changed || asset.id != model[-1].asset.id ||
                !same_bytes(&stretch->details[i], &stretch->details[i - 1], sizeof(TernDetail))) {
                keep_levels(filling, stretch, i, &outfit, kind);
            }
            asset = matrices[i] ? choose_level(filling, &stretch->details[i], asset, matrices[i]) : asset;
        }
        if (changed || asset.id != last_asset.id) {
            batch = find_batch(filling, stretch, &outfit, asset, kind);
            last_asset = asset;
            last_kind = kind;
        }
        if (TERN_UNLIKELY(is_clear(model->tint)) && matrices[i] && !stretch->clear_row) {
            stretch->clear_row = (uint32_t)i + 1;
        }
        batches[i] = matrices[i] && model->tint.a ? batch : NO_BATCH;
        matrices[i] = matrices[i] ? matrices[i] : &no_matrix;
    }
}

static void classify(const Filling *filling, Stretch *stretch)
{
    const TernAffine **matrices = filling->roster->matrices.items + stretch->first_row;
    uint32_t *batches = filling->roster->row_batches.items + stretch->first_row;
    const size_t count = stretch->count,
                 shown = tern_drawn_transforms(filling->drawn, stretch->entities, count, matrices);
    const bool plain = !stretch->materials && !stretch->states && !stretch->details && !stretch->parents &&
                       !stretch_has_boxes(stretch);
    if (plain && shown == count && stretch->models->tint.a > 1 && are_alike(stretch->models, count)) {
        Outfit outfit = {0};
        dress(filling, stretch, 0, &outfit);
        stretch->batch = find_batch(filling, stretch, &outfit, stretch->models->asset, kind_of(stretch->models));
        stretch->uniform = true;
        return;
    }
    classify_rows(filling, stretch, matrices, batches);
    stretch->batch = batches[0];
    stretch->uniform = !stretch_has_boxes(stretch) && memcmp(batches, batches + 1, (count - 1) * sizeof *batches) == 0;
}

static void classify_slice(void *user, TernSlice slice)
{
    const Filling *filling = user;
    for (size_t s = slice.begin; s < slice.end; s++) {
        classify(filling, &filling->roster->stretches.items[s]);
    }
}

static void list_stretches(Roster *roster, TernQuery *drawables, bool any_mirrored)
{
#define COLUMN(Type, index) (batch->data[index] ? (const Type *)batch->data[index] + row : NULL)
    roster->stretches.count = roster->rows = 0;
    TernQueryCursor cursor;
    for (tern_query_begin(drawables, &cursor); tern_query_next(&cursor);) {
        const TernBatch *batch = &cursor.batch;
        for (size_t row = 0; row < batch->count; row += SPAN_ROWS) {
            const Stretch stretch = {
                .models = (const TernModel *)batch->data[0] + row,
                .materials = COLUMN(TernMaterial, 1),
                .states = COLUMN(TernRenderState, 2),
                .billboards = COLUMN(TernBillboard, 3),
                .details = COLUMN(TernDetail, 4),
                .parents = roster->states.any ? COLUMN(TernParent, 5) : NULL,
                .may_pose = batch->data[6],
                .unmirrored = !batch->data[5] && !any_mirrored,
                .entities = batch->entities + row,
                .first_row = roster->rows + row,
                .count = TERN_MIN(batch->count - row, (size_t)SPAN_ROWS),
            };
            tern_array_push(&roster->stretches, stretch);
        }
        roster->rows += batch->count;
    }
    tern_query_end(&cursor);
#undef COLUMN
    roster->grain = slice_grain(roster->stretches.count, TERN_MIN(roster->rows, (size_t)MAX_SLICES * SLICE_ROWS));
    roster->slices = (roster->stretches.count + roster->grain - 1) / roster->grain;
}

void tern_roster_fill(Roster *roster, Models *models, const Renderer *renderer, TernQuery *drawables)
{
    if (roster->stale || roster->batches.count > 2 * roster->live_count + SPARE_BATCHES) {
        roster->stale = false;
        roster->batches.count = 0;
        tern_map_clear(&roster->by_key);
    }
    for (size_t b = 0; b < roster->batches.count; b++) {
        atomic_store_explicit(&roster->batches.items[b].live, false, memory_order_relaxed);
    }
    tern_states_update(&roster->states, renderer->world);
    list_stretches(roster, drawables, tern_resource(renderer->world, TernDrawn)->placer->any_mirrored);
    tern_array_resize(&roster->matrices, roster->rows);
    tern_array_resize(&roster->row_batches, roster->rows);

    const float detail = tern_resource(renderer->world, TernRenderSettings)->detail;
    Filling filling = {roster, NULL, renderer, tern_resource(renderer->world, TernDrawn), detail > 0 ? detail : 1};
    tern_parallel_for(renderer->world, roster->stretches.count, roster->grain, classify_slice, &filling);
    filling.models = models;
    for (size_t s = 0; s < roster->stretches.count; s++) {
        if (roster->stretches.items[s].missed) {
            classify(&filling, &roster->stretches.items[s]);
        }
    }
}

// The device frees its own objects.
void tern_roster_free(Roster *roster)
{
    tern_array_free(&roster->batches);
    tern_map_free(&roster->by_key);
    tern_states_free(&roster->states);
    tern_array_free(&roster->stretches);
    tern_array_free(&roster->matrices);
    tern_array_free(&roster->row_batches);
    tern_array_free(&roster->boxes);
    tern_array_free(&roster->pose_texels);
    tern_array_free(&roster->posed);
    tern_array_free(&roster->palette);
}
