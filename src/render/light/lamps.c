// Chooses the point and spot lights of a view, and hands them to its shaders.
#include "lights.h"

#include <stdlib.h>

enum {
    LIST_WIDTH = 512, // lamp_node() in lighting.glsl.
    // A lamp so many times its range from the picture may light a vertex of a triangle that shows.
    VERTEX_MARGIN = 3,
};

void tern_lamps_free(Lamps *lamps)
{
    tern_array_free(&lamps->list);
    tern_array_free(&lamps->seen);
    tern_array_free(&lamps->spheres);
    tern_array_free(&lamps->texels);
    tern_array_free(&lamps->bins.nodes);
}

// The radius of the smallest ball around its light, whose centre lies so far `ahead` of it.
static float enclose(const Lamp *lamp, float *ahead)
{
    const float cosine = lamp->outer_cosine;
    if (tern_vec3_dot(lamp->direction, lamp->direction) == 0) {
        *ahead = 0;
        return lamp->range;
    }
    const bool narrow = cosine * cosine > 0.5f;
    *ahead = narrow ? lamp->range / (2 * cosine) : lamp->range * cosine;
    return narrow ? *ahead : lamp->range * tern_sqrt(1 - cosine * cosine);
}

static bool reaches(const LitBoxes *lit, TernVec3 center, float radius)
{
    for (size_t i = 0; i < lit->count; i++) {
        const TernVec3 gap =
            tern_vec3_sub(center, tern_vec3_min(tern_vec3_max(center, lit->boxes[i].min), lit->boxes[i].max));
        if (tern_vec3_dot(gap, gap) <= radius * radius) {
            return true;
        }
    }
    return false;
}

// `lit` is null where it is not known what a lamp might reach.
static void find_seen(Lamps *lamps, const View *view, const LitBoxes *lit)
{
    const TernVec3 right = unpadded(view->block.right), up = unpadded(view->block.up),
                   back = unpadded(view->block.back);
    lamps->seen.count = 0;
    for (size_t i = 0; i < lamps->list.count; i++) {
        const Lamp *lamp = &lamps->list.items[i];
        float ahead = 0;
        const float radius = enclose(lamp, &ahead);
        const TernVec3 center =
            tern_vec3_add_scaled(tern_vec3_sub(lamp->position, view->cull.eye), lamp->direction, ahead);
        if (tern_frustum_touches_sphere(&view->cull.frustum, center, radius * VERTEX_MARGIN) &&
            (!lit || reaches(lit, tern_vec3_add_scaled(lamp->position, lamp->direction, ahead), radius))) {
            const TernVec3 seen = {tern_vec3_dot(center, right), tern_vec3_dot(center, up),
                                   -tern_vec3_dot(center, back)};
            const bool shows = tern_frustum_touches_sphere(&view->cull.frustum, center, radius);
            tern_array_push(&lamps->seen, (SeenLamp){lamp,
                                                     {seen, radius},
                                                     tern_vec3_distance(lamp->position, view->cull.eye) - lamp->range,
                                                     shows});
        }
    }
}

static int more_important_first(const void *left, const void *right)
{
    const SeenLamp *a = left, *b = right;
    if (a->shows != b->shows) {
        return a->shows ? -1 : 1;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->lamp < b->lamp ? -1 : a->lamp > b->lamp;
}

static void keep_nearest(Lamps *lamps)
{
    qsort(lamps->seen.items, lamps->seen.count, sizeof *lamps->seen.items, more_important_first);
    if (lamps->seen.items[MAX_LAMPS].shows && !lamps->warned_of_too_many) {
        lamps->warned_of_too_many = true;
        tern_log(TERN_LOG_WARNING,
                 "more than %d point and spot lights reach into one camera's view, so only the nearest shine",
                 MAX_LAMPS);
    }
    lamps->seen.count = MAX_LAMPS;
}

// Moves the nearest that ask for shadows to the front, and returns how many.
static size_t choose_shadowed(Lamps *lamps, size_t most)
{
    SeenLamp *seen = lamps->seen.items;
    for (size_t chosen = 0; chosen < most; chosen++) {
        SeenLamp *best = NULL;
        for (size_t i = chosen; i < lamps->seen.count; i++) {
            if (seen[i].shows && seen[i].lamp->shadows && (!best || more_important_first(&seen[i], best) < 0)) {
                best = &seen[i];
            }
        }
        if (!best) {
            return chosen;
        }
        const SeenLamp swapped = seen[chosen];
        seen[chosen] = *best;
        *best = swapped;
    }
    return most;
}

static LampTexels texels_of(const Lamp *lamp, const View *view)
{
    LampTexels texels = {
        .place = padded(tern_vec3_sub(lamp->position, view->cull.eye), 1 / (lamp->range * lamp->range)),
        .light = padded(tern_vec3_scale(lamp->light, view->block.exposure.x), 0),
        .cone.w = 1,
    };
    if (tern_vec3_dot(lamp->direction, lamp->direction) > 0) {
        const float scale = 1 / tern_max(lamp->inner_cosine - lamp->outer_cosine, 1e-5f);
        texels.cone = padded(tern_vec3_scale(lamp->direction, scale), -lamp->outer_cosine * scale);
    }
    return texels;
}

// Writes the first rows of a texture, which grows to hold them.
static Input upload(TernGfx *gfx, TernTexture *texture, TernTextureDesc desc, const void *texels)
{
    const int rows = desc.height;
    if (tern_texture_desc(gfx, *texture).height < rows) {
        tern_texture_destroy(gfx, *texture);
        desc.height = TERN_MIN(2 * rows, MAX_LAMPS);
        desc.dynamic = true;
        *texture = tern_texture_create(gfx, &desc);
    }
    tern_texture_write(gfx, *texture, &(TernTextureRegion){.height = rows}, texels,
                       tern_texture_format_size(desc.format, desc.width, rows));
    return (Input){.texture = *texture, .sampler.filter = TERN_TEXTURE_FILTER_NEAREST};
}

static void bin(Renderer *renderer, View *view, LightBlock *block)
{
    Lamps *lamps = &renderer->lights->lamps;
    Bins *bins = &lamps->bins;
    const TernVec4 lens = view->block.lens;
    tern_bins_fill(bins, &(BinLens){{lens.x, lens.y}, view->block.back.w > 0, lens.z, lens.w}, lamps->spheres.items,
                   lamps->spheres.count);
    while (bins->nodes.count % LIST_WIDTH) {
        tern_array_push(&bins->nodes, (BinNode){-1, 0});
    }
    block->grid = tern_vec4((float)bins->columns, (float)bins->rows, (float)bins->slices, block->grid.w);
    block->slicing = tern_vec4(bins->nearest, bins->stretch, bins->slices_per_octave, block->slicing.w);
    const TernTextureDesc lists = {LIST_WIDTH, (int)(bins->nodes.count / LIST_WIDTH), .format = TERN_FORMAT_RG32F,
                                   .label = "lamp lists"};
    const TernTextureDesc table = {sizeof(LampTexels) / sizeof(TernVec4), (int)lamps->texels.count,
                                   .format = TERN_FORMAT_RGBA32F, .label = "lamps"};
    view->inputs[INPUT_LAMP_LISTS] = upload(renderer->gfx, &lamps->lists, lists, bins->nodes.items);
    view->inputs[INPUT_LAMP_TABLE] = upload(renderer->gfx, &lamps->table, table, lamps->texels.items);
    view->uses |= VIEW_LAMPS;
}

void tern_lamps_prepare(Renderer *renderer, View *view, LightBlock *block)
{
    Lamps *lamps = &renderer->lights->lamps;
    for (size_t i = 0; i < lamps->list.count; i++) {
        view->lamp_uses |=
            VIEW_LAMPS | (lamps->list.items[i].shadows && renderer->quality.shadows ? VIEW_LAMP_SHADOWS : 0u);
    }
    LitBoxes lit;
    const bool boxed =
        lamps->list.count > 0 && !tern_effects_any_lit(renderer) && tern_surfaces_lit_boxes(renderer, &lit);
    find_seen(lamps, view, boxed ? &lit : NULL);
    if (lamps->seen.count == 0) {
        return;
    }
    if (lamps->seen.count > MAX_LAMPS) {
        keep_nearest(lamps);
    }
    const size_t most = renderer->quality.preset == TERN_QUALITY_LOW ? MAX_SHADOWED_LAMPS / 4 : MAX_SHADOWED_LAMPS;
    const size_t shadowed = renderer->quality.shadows ? choose_shadowed(lamps, most) : 0;
    tern_array_resize(&lamps->texels, lamps->seen.count);
    tern_array_resize(&lamps->spheres, lamps->seen.count);
    for (size_t i = 0; i < lamps->seen.count; i++) {
        lamps->texels.items[i] = texels_of(lamps->seen.items[i].lamp, view);
        lamps->spheres.items[i] = lamps->seen.items[i].sphere;
    }
    if (shadowed) {
        tern_lamp_shadows_draw(renderer, view, block, shadowed);
    }
    bin(renderer, view, block);
}
