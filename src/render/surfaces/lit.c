// Where the lit things of a view are, for fitting shadows and choosing lamps.
#include "surfaces.h"

#include <math.h>

enum {
    MOST_BOXED = 4096 // Entities in view. Among more, few lamps would be spared for the work.
};

typedef struct Sounding {
    const Collection *collection;
    const Roster *roster;
    const View *view;
    TernVec2 ranges[MAX_SLICES];
} Sounding;

static TernBounds bounds_in_world(const TernAffine *matrix, const Box *box)
{
    const TernVec3 center = {box->center[0], box->center[1], box->center[2]},
                   half = {box->half[0], box->half[1], box->half[2]};
    return tern_bounds_transform((TernBounds){tern_vec3_sub(center, half), tern_vec3_add(center, half)}, matrix);
}

// The box of a row that is in view and lit, or null.
static const Box *lit_box(const Collection *collection, const Roster *roster, size_t stretch, size_t row)
{
    const uint32_t whole = collection->whole.items[stretch];
    const uint32_t key = whole != NO_BUCKET ? whole : collection->keys.items[row];
    return key != NO_BUCKET && roster->batches.items[key / 2].any_lit
               ? roster_box(roster, &roster->stretches.items[stretch], row, key / 2)
               : NULL;
}

// A floor's box reaches behind the camera, but none of it shows at a lesser depth than its distance allows.
static float least_depth_in_view(const View *view, const TernAffine *matrix, const Box *box)
{
    const TernBounds bounds = bounds_in_world(matrix, box);
    const TernVec3 closest = tern_vec3_min(tern_vec3_max(view->cull.eye, bounds.min), bounds.max);
    return tern_vec3_distance(closest, view->cull.eye) /
           tern_vec3_length(tern_vec3(view->block.lens.x, view->block.lens.y, 1));
}

static TernVec2 widen(TernVec2 range, const View *view, const TernAffine *matrix, const Box *box)
{
    const TernVec4 back = view->block.back;
    const float depth = box_depth(view, matrix, box);
    float reach = 0;
    for (size_t c = 0; c < 3; c++) {
        reach +=
            box->half[c] * tern_abs(matrix->m[0][c] * back.x + matrix->m[1][c] * back.y + matrix->m[2][c] * back.z);
    }
    float nearest = depth - reach;
    if (nearest < range.x && back.w == 0) {
        nearest = tern_max(nearest, least_depth_in_view(view, matrix, box));
    }
    return tern_vec2(tern_min(range.x, nearest), tern_max(range.y, depth + reach));
}

static void sound_slice(void *user, TernSlice slice)
{
    Sounding *sounding = user;
    const Roster *roster = sounding->roster;
    TernVec2 range = {INFINITY, -INFINITY};
    for (size_t s = slice.begin; s < slice.end; s++) {
        const Stretch *stretch = &roster->stretches.items[s];
        const uint32_t whole = sounding->collection->whole.items[s];
        for (size_t row = stretch->first_row; whole != EMPTY_STRETCH && row < stretch->first_row + stretch->count;
             row++) {
            const Box *box = lit_box(sounding->collection, roster, s, row);
            range = box ? widen(range, sounding->view, roster->matrices.items[row], box) : range;
        }
    }
    sounding->ranges[slice.index] = range;
}

bool tern_surfaces_lit_range(const Renderer *renderer, const View *view, float *nearest, float *farthest)
{
    const Surfaces *surfaces = renderer->surfaces;
    const size_t stretches = surfaces->any_lit ? surfaces->seen.whole.count : 0;
    Sounding sounding = {.collection = &surfaces->seen, .roster = &surfaces->roster, .view = view};
    tern_parallel_for(renderer->world, stretches, surfaces->roster.grain, sound_slice, &sounding);
    *nearest = INFINITY;
    *farthest = -INFINITY;
    for (size_t slice = 0; stretches && slice < surfaces->roster.slices; slice++) {
        *nearest = tern_min(*nearest, sounding.ranges[slice].x);
        *farthest = tern_max(*farthest, sounding.ranges[slice].y);
    }
    return *nearest <= *farthest;
}

bool tern_surfaces_lit_boxes(const Renderer *renderer, LitBoxes *lit)
{
    const Collection *collection = &renderer->surfaces->seen;
    const Roster *roster = &renderer->surfaces->roster;
    if (collection->instance_count > MOST_BOXED) {
        return false;
    }
    const size_t share = collection->instance_count / TERN_COUNT(lit->boxes) + 1;
    size_t met = 0;
    lit->count = 0;
    for (size_t s = 0; s < collection->whole.count; s++) {
        const Stretch *stretch = &roster->stretches.items[s];
        const size_t end = collection->whole.items[s] == EMPTY_STRETCH ? 0 : stretch->first_row + stretch->count;
        for (size_t row = stretch->first_row; row < end; row++) {
            const Box *box = lit_box(collection, roster, s, row);
            if (box) {
                const TernBounds bounds = bounds_in_world(roster->matrices.items[row], box);
                lit->count = met / share + 1;
                TernBounds *last = &lit->boxes[lit->count - 1];
                *last = met++ % share ? tern_bounds_merge(*last, bounds) : bounds;
            }
        }
    }
    return true;
}
