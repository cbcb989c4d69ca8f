/// Rectangles, boxes, frustums and rays.
#ifndef TERN_CORE_GEOMETRY_H
#define TERN_CORE_GEOMETRY_H

#include <tern/core/math.h>

/// `x` and `y` are the top left corner.
typedef struct TernRect {
    float x, y, width, height;
} TernRect;

/// The left and top edges are inside, and the other two are not.
TERN_INLINE bool tern_rect_contains(TernRect rect, TernVec2 point)
{
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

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
/// The box, grown to hold the point.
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
TERN_INLINE bool tern_bounds_contains(TernBounds b, TernVec3 p)
{
    return b.min.x <= p.x && p.x <= b.max.x && b.min.y <= p.y && p.y <= b.max.y && b.min.z <= p.z && p.z <= b.max.z;
}
/// Touching counts.
TERN_INLINE bool tern_bounds_overlaps(TernBounds a, TernBounds b)
{
    return !tern_bounds_is_empty(TERN_LITERAL(TernBounds){tern_vec3_max(a.min, b.min), tern_vec3_min(a.max, b.max)});
}

/// The smallest box around the transformed box.
TERN_API TernBounds tern_bounds_transform(TernBounds b, const TernAffine *a);

/// Six planes with unit normals that point inward: p is inside when x*p.x + y*p.y + z*p.z + w >= 0 for each.
typedef struct TernFrustum {
    TernVec4 planes[6];
} TernFrustum;

/// What a projection times a view matrix shows, in the world's space.
TERN_API TernFrustum tern_frustum_from_matrix(const TernMat4 *view_projection);
/// False only if the sphere is wholly outside.
TERN_API bool tern_frustum_touches_sphere(const TernFrustum *frustum, TernVec3 center, float radius);

/// The points origin + direction * t, for t from 0 up. With a unit `direction`, t is in metres.
typedef struct TernRay {
    TernVec3 origin, direction;
} TernRay;

TERN_INLINE TernVec3 tern_ray_at(TernRay ray, float t)
{
    return tern_vec3_add_scaled(ray.origin, ray.direction, t);
}

// Each says whether the ray meets the shape, and only then stores the first such t, unless `t` is null.
// Boxes and spheres are solid: from inside, t is 0. Planes and triangles have two sides.

TERN_API bool tern_ray_hits_bounds(TernRay ray, TernBounds bounds, float *t);
TERN_API bool tern_ray_hits_sphere(TernRay ray, TernVec3 center, float radius, float *t);
/// The plane through `point`. A parallel ray misses.
TERN_API bool tern_ray_hits_plane(TernRay ray, TernVec3 point, TernVec3 normal, float *t);
TERN_API bool tern_ray_hits_triangle(TernRay ray, TernVec3 a, TernVec3 b, TernVec3 c, float *t);

#endif
