// The body of tern_cull_by_4 and tern_cull_by_8.
#ifndef TERN_RENDER_CULL_KERNEL_H
#define TERN_RENDER_CULL_KERNEL_H

#include "cull.h"
#include "scene/lanes.h"

enum {
    CULL_BLOCK = 128
};

LANES_INLINE Lanes row_center(Lanes4 row, Lanes4 center, float eye)
{
    return row.x * center.x + row.y * center.y + row.z * center.z + (row.w - eye);
}

LANES_INLINE Lanes row_reach(Lanes4 row, Lanes4 half)
{
    return lanes_abs(row.x) * half.x + lanes_abs(row.y) * half.y + lanes_abs(row.z) * half.z;
}

LANES_INLINE Lanes4 splat(const float *values)
{
    const Lanes zero = {0};
    return (Lanes4){zero + values[0], zero + values[1], zero + values[2], zero};
}

LANES_INLINE Lanes determinant_of(Lanes4 a, Lanes4 b, Lanes4 c)
{
    return a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) + a.z * (b.x * c.y - b.y * c.x);
}

// `planes` are the frustum's, in every lane.
LANES_INLINE LaneMask cull_lanes(const Lanes4 planes[6], TernVec3 eye, const void *const *matrices, Lanes4 center,
                                 Lanes4 half)
{
    const Lanes4 a = lanes_gather(matrices, 0), b = lanes_gather(matrices, 4), c = lanes_gather(matrices, 8);
    const Lanes x = row_center(a, center, eye.x), y = row_center(b, center, eye.y), z = row_center(c, center, eye.z);
    const Lanes determinant = determinant_of(a, b, c);
    Lanes distances[6];
    LaneMask visible = (LaneMask){0} - 1;
#pragma GCC unroll 6
    for (size_t p = 0; p < 6; p++) {
        distances[p] = planes[p].x * x + planes[p].y * y + planes[p].z * z + planes[p].w;
        visible &= distances[p] >= 0.0f;
    }
    // The size of a box matters only if its centre is out of view.
    if (!lanes_all(visible)) {
        const Lanes reach_x = row_reach(a, half), reach_y = row_reach(b, half), reach_z = row_reach(c, half);
        visible = (LaneMask){0} - 1;
#pragma GCC unroll 6
        for (size_t p = 0; p < 6; p++) {
            const Lanes reach =
                lanes_abs(planes[p].x) * reach_x + lanes_abs(planes[p].y) * reach_y + lanes_abs(planes[p].z) * reach_z;
            visible &= distances[p] + reach >= 0.0f;
        }
    }
    return (visible & CULL_VISIBLE) | ((determinant < 0.0f) & CULL_MIRRORED);
}

// Tests the planes once, against the box around a block's origins. If it returns true, they all lie in view and the
// results hold for boxes that contain their origin.
LANES_INLINE bool origins_show(const Lanes4 planes[6], TernVec3 eye, const void *const *matrices, int32_t *results)
{
    const Lanes zero = {0};
    Lanes4 low = {zero + __FLT_MAX__, zero + __FLT_MAX__, zero + __FLT_MAX__, zero},
           high = {-low.x, -low.y, -low.z, zero};
    Lanes sum = zero;
    for (size_t i = 0; i < CULL_BLOCK; i += LANES) {
        const Lanes4 a = lanes_gather(matrices + i, 0), b = lanes_gather(matrices + i, 4),
                     c = lanes_gather(matrices + i, 8);
        const Lanes determinant = determinant_of(a, b, c);
        const LaneMask shown = ((determinant < 0.0f) & CULL_MIRRORED) | CULL_VISIBLE;
        memcpy(results + i, &shown, sizeof shown);
        low = (Lanes4){lanes_min(a.w, low.x), lanes_min(b.w, low.y), lanes_min(c.w, low.z), zero};
        high = (Lanes4){lanes_max(a.w, high.x), lanes_max(b.w, high.y), lanes_max(c.w, high.z), zero};
        sum += (a.w + b.w) + (c.w + determinant);
    }
    const Lanes4 middle = {(low.x + high.x) * 0.5f - eye.x, (low.y + high.y) * 0.5f - eye.y,
                           (low.z + high.z) * 0.5f - eye.z, zero};
    const Lanes4 half = {(high.x - low.x) * 0.5f, (high.y - low.y) * 0.5f, (high.z - low.z) * 0.5f, zero};
    LaneMask inside = lanes_abs(sum) < __FLT_MAX__;
#pragma GCC unroll 6
    for (size_t p = 0; p < 6; p++) {
        inside &= row_center(planes[p], middle, 0) > row_reach(planes[p], half);
    }
    return lanes_all(inside);
}

LANES_INLINE void cull_alike(const Culling *work, const Lanes4 planes[6], size_t count)
{
    const Box box = *work->box;
    const Lanes4 center = splat(box.center), half = splat(box.half);
    const bool holds_origin = tern_abs(box.center[0]) <= box.half[0] && tern_abs(box.center[1]) <= box.half[1] &&
                              tern_abs(box.center[2]) <= box.half[2];
    bool all_showed = true; // In the block before, so that the short cut is likely to work.
    for (size_t first = 0; first < count; first += CULL_BLOCK) {
        const size_t end = TERN_MIN(first + CULL_BLOCK, count);
        if (holds_origin && all_showed && end - first == CULL_BLOCK &&
            origins_show(planes, work->view->eye, work->matrices + first, work->results + first)) {
            continue;
        }
        LaneMask shown = (LaneMask){0} + CULL_VISIBLE;
        for (size_t i = first; i < end; i += LANES) {
            const LaneMask results = cull_lanes(planes, work->view->eye, work->matrices + i, center, half);
            memcpy(work->results + i, &results, sizeof results);
            shown &= results;
        }
        all_showed = lanes_all(shown != 0);
    }
}

LANES_INLINE size_t cull_kernel(const Culling *list)
{
    const Culling work = *list;
    const TernVec3 eye = work.view->eye;
    Lanes4 planes[6];
    for (size_t p = 0; p < 6; p++) {
        const TernVec4 plane = work.view->frustum.planes[p];
        const Lanes zero = {0};
        planes[p] = (Lanes4){zero + plane.x, zero + plane.y, zero + plane.z, zero + plane.w};
    }
    const size_t count = work.count / LANES * LANES;
    if (!work.boxes) {
        cull_alike(&work, planes, count);
    }
    for (size_t i = 0; work.boxes && i < count; i += LANES) {
        const LaneMask results = cull_lanes(planes, eye, work.matrices + i, lanes_gather(work.boxes + i, 0),
                                            lanes_gather(work.boxes + i, 4));
        memcpy(work.results + i, &results, sizeof results);
    }
    return count;
}

#endif
