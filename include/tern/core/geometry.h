/// Boxes and frustums.
#ifndef TERN_CORE_GEOMETRY_H
#define TERN_CORE_GEOMETRY_H

#include <tern/core/math.h>

/// An axis-aligned box. It is empty when `min` exceeds `max`.
typedef struct TernBounds {
    TernVec3 min, max;
} TernBounds;

TERN_INLINE TernBounds tern_bounds_empty(void)
{
    const float inf = __builtin_inff();
    return TERN_LITERAL(TernBounds){{inf, inf, inf}, {-inf, -inf, -inf}};
}

TERN_INLINE bool tern_bounds_is_empty(TernBounds b)
{
    return !(b.min.x <= b.max.x && b.min.y <= b.max.y && b.min.z <= b.max.z);
}
TERN_INLINE TernBounds tern_bounds_add(TernBounds b, TernVec3 point)
{
    return TERN_LITERAL(TernBounds){tern_vec3_min(b.min, point), tern_vec3_max(b.max, point)};
}
TERN_INLINE TernBounds tern_bounds_merge(TernBounds a, TernBounds b)
{
    return TERN_LITERAL(TernBounds){tern_vec3_min(a.min, b.min), tern_vec3_max(a.max, b.max)};
}
TERN_INLINE TernVec3 tern_bounds_center(TernBounds b)
{
    return tern_vec3_scale(tern_vec3_add(b.min, b.max), 0.5f);
}
TERN_INLINE TernVec3 tern_bounds_size(TernBounds b)
{
    return tern_vec3_sub(b.max, b.min);
}

/// The smallest box around the transformed box.
TERN_API TernBounds tern_bounds_transform(TernBounds b, const TernAffine *a);

/// Six planes with unit normals that point inward: p is inside when x*p.x + y*p.y + z*p.z + w >= 0 for each.
typedef struct TernFrustum {
    TernVec4 planes[6];
} TernFrustum;

TERN_API TernFrustum tern_frustum_from_matrix(const TernMat4 *view_projection);
/// False only if the sphere is wholly outside.
TERN_API bool tern_frustum_touches_sphere(const TernFrustum *frustum, TernVec3 center, float radius);

#endif
