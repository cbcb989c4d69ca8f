// Which boxes a camera can see.
#ifndef TERN_RENDER_CULL_H
#define TERN_RENDER_CULL_H

#include "render/view.h"

enum {
    CULL_MIRRORED = 1,
    CULL_VISIBLE = 2,
};

// A box, padded so that each half loads as one vector.
typedef struct Box {
    float center[4], half[4];
} Box;

static inline Box box_from(TernBounds bounds)
{
    if (tern_bounds_is_empty(bounds)) {
        return (Box){0};
    }
    const TernVec3 center = tern_bounds_center(bounds), half = tern_vec3_scale(tern_bounds_size(bounds), 0.5f);
    return (Box){{center.x, center.y, center.z, 0}, {half.x, half.y, half.z, 0}};
}

static inline Box box_grown(Box box, float reach)
{
    for (size_t i = 0; i < 3; i++) {
        box.half[i] += reach;
    }
    return box;
}

// How deep the centre of a box lies in a view.
static inline float box_depth(const View *view, const TernAffine *matrix, const Box *box)
{
    return view_depth_of(view, tern_affine_point(matrix, tern_vec3(box->center[0], box->center[1], box->center[2])));
}

typedef struct Culling {
    const CullView *view;
    size_t count;
    const void *const *matrices; // Each is a TernAffine.
    const void *const *boxes;    // Each is a Box in its matrix's space. Null if all have `box`.
    const Box *box;
    int32_t *results; // CULL_ bits.
} Culling;

// Uses the widest kernel that the processor has.
void tern_cull(const Culling *work);
// One box: the scalar twin. A box that is not a number is not visible.
int32_t tern_cull_one(const CullView *view, const TernAffine *matrix, const Box *box);
// These return how many they did: all whole vectors.
size_t tern_cull_by_4(const Culling *work);
size_t tern_cull_by_8(const Culling *work);

#endif
