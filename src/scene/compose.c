#define LANES 4
#include "compose_kernel.h"

_Static_assert(sizeof(TernTransform) == 10 * sizeof(float), "the kernels read a transform as ten floats");

size_t tern_compose_by_4(const Composition *work)
{
    return compose_kernel(work);
}

static TernAffine blended_matrix(const TernTransform *from, const TernTransform *to, float back)
{
    const TernVec3 p = tern_vec3_lerp(to->position, from->position, back);
    const TernVec3 s = tern_vec3_lerp(to->scale, from->scale, back);
    const TernQuat a = from->rotation, b = to->rotation;
    const float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0.0f ? -1.0f : 1.0f;
    const TernQuat q = {tern_lerp(b.x, a.x * sign, back), tern_lerp(b.y, a.y * sign, back),
                        tern_lerp(b.z, a.z * sign, back), tern_lerp(b.w, a.w * sign, back)};

    // Dividing by the squared length here does what normalising would, without a square root.
    const float two = 2.0f / (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w + COMPOSE_TINY);
    const float x2 = q.x * two, y2 = q.y * two, z2 = q.z * two;
    const float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (TernAffine){{
        {(1.0f - (yy + zz)) * s.x, (xy - wz) * s.y, (xz + wy) * s.z, p.x},
        {(xy + wz) * s.x, (1.0f - (xx + zz)) * s.y, (yz - wx) * s.z, p.y},
        {(xz - wy) * s.x, (yz + wx) * s.y, (1.0f - (xx + yy)) * s.z, p.z},
    }};
}

void tern_compose_scalar(const Composition *work, size_t first)
{
    for (size_t i = first; i < work->count; i++) {
        *(TernAffine *)work->matrices[i] =
            work->blend ? blended_matrix(work->from[i], work->to[i], work->back) : tern_transform_matrix(work->to[i]);
    }
}

void tern_compose(Composition *work)
{
    tern_compose_scalar(work, tern_has_avx2() ? tern_compose_by_8(work) : tern_compose_by_4(work));
    work->count = 0;
}
