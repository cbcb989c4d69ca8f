// The body of tern_compose_by_4 and tern_compose_by_8.
#ifndef TERN_SCENE_COMPOSE_KERNEL_H
#define TERN_SCENE_COMPOSE_KERNEL_H

#include "compose.h"
#include "lanes.h"

// Where groups of four floats start in a TernTransform. The position is followed by, and the scale follows, a part of
// the rotation.
enum {
    AT_POSITION = 0,
    AT_ROTATION = 3,
    AT_SCALE = 6,
};

LANES_INLINE Lanes blended_row(const Composition *work, size_t item, size_t offset)
{
    const Lanes to = lanes_load_row(work->to + item, offset);
    return to + (lanes_load_row(work->from + item, offset) - to) * work->back;
}

LANES_INLINE Lanes4 blended_part(const Composition *work, size_t i, size_t offset)
{
    return lanes_transpose((Lanes4){blended_row(work, i, offset), blended_row(work, i + 1, offset),
                                    blended_row(work, i + 2, offset), blended_row(work, i + 3, offset)});
}

LANES_INLINE Lanes4 blended_rotation(const Composition *work, size_t i)
{
    const Lanes4 a = lanes_gather(work->from + i, AT_ROTATION), b = lanes_gather(work->to + i, AT_ROTATION);
    const LaneMask opposed = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0.0f;
    const Lanes sign = (Lanes)((LaneMask)((Lanes){0} + 1.0f) | (opposed & INT32_MIN));
    return (Lanes4){b.x + (a.x * sign - b.x) * work->back, b.y + (a.y * sign - b.y) * work->back,
                    b.z + (a.z * sign - b.z) * work->back, b.w + (a.w * sign - b.w) * work->back};
}

// `two` is 2 divided by the rotation's squared length.
LANES_INLINE void store_matrices(void *const *matrices, Lanes4 position, Lanes4 q, Lanes4 scale, Lanes two)
{
    const Lanes x2 = q.x * two, y2 = q.y * two, z2 = q.z * two;
    const Lanes xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const Lanes wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    const Lanes sx = scale.y, sy = scale.z, sz = scale.w;
    lanes_scatter(matrices, 0, (Lanes4){(1.0f - (yy + zz)) * sx, (xy - wz) * sy, (xz + wy) * sz, position.x});
    lanes_scatter(matrices, 4, (Lanes4){(xy + wz) * sx, (1.0f - (xx + zz)) * sy, (yz - wx) * sz, position.y});
    lanes_scatter(matrices, 8, (Lanes4){(xz - wy) * sx, (yz + wx) * sy, (1.0f - (xx + yy)) * sz, position.z});
}

LANES_INLINE size_t compose_kernel(const Composition *work)
{
    const size_t count = work->count / LANES * LANES;
    for (size_t i = 0; i < count && work->blend; i += LANES) {
        const Lanes4 q = blended_rotation(work, i);
        const Lanes two = 2.0f / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w + COMPOSE_TINY);
        store_matrices(work->matrices + i, blended_part(work, i, AT_POSITION), q, blended_part(work, i, AT_SCALE), two);
    }
    for (size_t i = 0; i < count && !work->blend; i += LANES) {
        store_matrices(work->matrices + i, lanes_gather(work->to + i, AT_POSITION),
                       lanes_gather(work->to + i, AT_ROTATION), lanes_gather(work->to + i, AT_SCALE),
                       (Lanes){0} + 2.0f);
    }
    return count;
}

#endif
