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

LANES_INLINE size_t cull_kernel(const Culling *work)
{
    const CullView view = *work->view;
    TernVec3 sizes[6];
    for (size_t p = 0; p < 6; p++) {
        const TernVec4 plane = view.frustum.planes[p];
        sizes[p] = tern_vec3(tern_abs(plane.x), tern_abs(plane.y), tern_abs(plane.z));
    }
    const size_t count = work->count / LANES * LANES;
    for (size_t i = 0; i < count; i += LANES) {
        const Lanes4 center = lanes_gather(work->boxes + i, 0), half = lanes_gather(work->boxes + i, 4);
        const Lanes4 a = lanes_gather(work->matrices + i, 0), b = lanes_gather(work->matrices + i, 4);
        const Lanes4 c = lanes_gather(work->matrices + i, 8);
        const Lanes x = row_center(a, center, view.eye.x), y = row_center(b, center, view.eye.y);
        const Lanes z = row_center(c, center, view.eye.z);
        const Lanes reach_x = row_reach(a, half), reach_y = row_reach(b, half), reach_z = row_reach(c, half);
        const Lanes determinant =
            a.x * (b.y * c.z - b.z * c.y) - a.y * (b.x * c.z - b.z * c.x) + a.z * (b.x * c.y - b.y * c.x);

        LaneMask visible = (LaneMask){0} + CULL_VISIBLE;
        for (size_t p = 0; p < 6; p++) {
            const TernVec4 plane = view.frustum.planes[p];
            const Lanes distance = plane.x * x + plane.y * y + plane.z * z + plane.w;
            visible &= distance + (sizes[p].x * reach_x + sizes[p].y * reach_y + sizes[p].z * reach_z) >= 0.0f;
        }
        const LaneMask results = visible | ((determinant < 0.0f) & CULL_MIRRORED);
        memcpy(work->results + i, &results, sizeof results);
    }
    return count;
}

#endif
