// The body of tern_cull_by_4 and tern_cull_by_8.
#ifndef TERN_RENDER_CULL_KERNEL_H
#define TERN_RENDER_CULL_KERNEL_H

#include "cull.h"
#include "scene/lanes.h"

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

// `planes` are the frustum's, in every lane.
LANES_INLINE LaneMask cull_lanes(const Lanes4 planes[6], TernVec3 eye, const void *const *matrices, Lanes4 center,
                                 Lanes4 half)
{
    const Lanes4 a = lanes_gather(matrices, 0), b = lanes_gather(matrices, 4), c = lanes_gather(matrices, 8);
    const Lanes x = row_center(a, center, eye.x), y = row_center(b, center, eye.y), z = row_center(c, center, eye.z);
    const Lanes determinant =
        a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) + a.z * (b.x * c.y - b.y * c.x);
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
        const Lanes4 center = splat(work.box->center), half = splat(work.box->half);
        for (size_t i = 0; i < count; i += LANES) {
            const LaneMask results = cull_lanes(planes, eye, work.matrices + i, center, half);
            memcpy(work.results + i, &results, sizeof results);
        }
    }
    for (size_t i = 0; work.boxes && i < count; i += LANES) {
        const LaneMask results = cull_lanes(planes, eye, work.matrices + i, lanes_gather(work.boxes + i, 0),
                                            lanes_gather(work.boxes + i, 4));
        memcpy(work.results + i, &results, sizeof results);
    }
    return count;
}

#endif
