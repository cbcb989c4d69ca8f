#include "core/basis.h"

TernBounds tern_bounds_transform(TernBounds b, const TernAffine *a)
{
    if (tern_bounds_is_empty(b)) {
        return tern_bounds_empty();
    }
    // Summed in tern_affine_point's order, so that every transformed corner is inside to the last bit.
    const float low[] = {b.min.x, b.min.y, b.min.z}, high[] = {b.max.x, b.max.y, b.max.z};
    TernBounds out = {0};
    for (int c = 0; c < 3; c++) {
        const TernVec3 axis = {a->m[0][c], a->m[1][c], a->m[2][c]};
        const TernVec3 p = tern_vec3_scale(axis, low[c]), q = tern_vec3_scale(axis, high[c]);
        out.min = tern_vec3_add(out.min, tern_vec3_min(p, q));
        out.max = tern_vec3_add(out.max, tern_vec3_max(p, q));
    }
    const TernVec3 position = tern_affine_position(a);
    return (TernBounds){tern_vec3_add(out.min, position), tern_vec3_add(out.max, position)};
}

TernFrustum tern_frustum_from_matrix(const TernMat4 *view_projection)
{
    // A point is visible when w + c and w - c are positive for each clip coordinate c.
    const float *m = view_projection->m;
    TernFrustum frustum;
    for (int i = 0; i < 6; i++) {
        const int r = i / 2;
        const TernVec4 plane = tern_vec4_add_scaled(
            tern_vec4(m[3], m[7], m[11], m[15]), tern_vec4(m[r], m[4 + r], m[8 + r], m[12 + r]), i % 2 ? -1.0f : 1.0f);
        const double length = precise_length(tern_vec3(plane.x, plane.y, plane.z));
        // An infinite far plane has no normal and excludes nothing.
        frustum.planes[i] = length > 0 ? tern_vec4_scale(plane, (float)(1 / length)) : tern_vec4(0, 0, 1, INFINITY);
    }
    return frustum;
}

bool tern_frustum_touches_sphere(const TernFrustum *frustum, TernVec3 center, float radius)
{
    for (int i = 0; i < 6; i++) {
        const TernVec4 p = frustum->planes[i];
        if (p.x * center.x + p.y * center.y + p.z * center.z + p.w < -radius) {
            return false;
        }
    }
    return true;
}

static bool hit_at(float distance, float *t)
{
    const bool hit = distance >= 0.0f && distance < INFINITY;
    if (hit && t) {
        *t = distance;
    }
    return hit;
}

// The values of t for which origin + direction * t lies between `low` and `high`.
static TernInterval between_planes(float origin, float direction, float low, float high)
{
    if (direction == 0.0f) {
        return low <= origin && origin <= high ? (TernInterval){0, INFINITY} : (TernInterval){INFINITY, 0};
    }
    const float a = (low - origin) / direction, b = (high - origin) / direction;
    return direction > 0.0f ? (TernInterval){a, b} : (TernInterval){b, a};
}

bool tern_ray_hits_bounds(TernRay ray, TernBounds bounds, float *t)
{
    const TernInterval slabs[] = {
        between_planes(ray.origin.x, ray.direction.x, bounds.min.x, bounds.max.x),
        between_planes(ray.origin.y, ray.direction.y, bounds.min.y, bounds.max.y),
        between_planes(ray.origin.z, ray.direction.z, bounds.min.z, bounds.max.z),
    };
    TernInterval inside = {0, INFINITY};
    for (size_t i = 0; i < TERN_COUNT(slabs); i++) {
        inside = tern_interval_intersect(inside, slabs[i]);
        if (tern_interval_is_empty(inside)) {
            return false;
        }
    }
    return hit_at(inside.min, t);
}

bool tern_ray_hits_sphere(TernRay ray, TernVec3 center, float radius, float *t)
{
    const TernVec3 offset = tern_vec3_sub(center, ray.origin);
    if (tern_vec3_length(offset) <= radius) {
        return hit_at(0.0f, t);
    }
    const float speed_squared = tern_vec3_dot(ray.direction, ray.direction),
                ahead = tern_vec3_dot(offset, ray.direction);
    if (!(ahead > 0.0f && speed_squared > 0.0f)) {
        return false;
    }
    // Measuring from the closest approach stays precise for a small sphere far away, where a discriminant would not.
    const float closest = ahead / speed_squared;
    const float gap = tern_vec3_length(tern_vec3_add_scaled(offset, ray.direction, -closest));
    return gap <= radius &&
           hit_at(tern_max(closest - tern_sqrt((radius - gap) * (radius + gap) / speed_squared), 0.0f), t);
}

bool tern_ray_hits_plane(TernRay ray, TernVec3 point, TernVec3 normal, float *t)
{
    const float approach = tern_vec3_dot(ray.direction, normal);
    return approach != 0.0f && hit_at(tern_vec3_dot(tern_vec3_sub(point, ray.origin), normal) / approach, t);
}

// Which side of the edge the ray passes. Swapping the ends negates it exactly, so no ray slips between two triangles.
static double side_of_edge(TernRay ray, TernVec3 from, TernVec3 to)
{
    const TernVec3 p = tern_vec3_sub(from, ray.origin), q = tern_vec3_sub(to, ray.origin), d = ray.direction;
    return d.x * ((double)p.y * q.z - (double)p.z * q.y) + d.y * ((double)p.z * q.x - (double)p.x * q.z) +
           d.z * ((double)p.x * q.y - (double)p.y * q.x);
}

bool tern_ray_hits_triangle(TernRay ray, TernVec3 a, TernVec3 b, TernVec3 c, float *t)
{
    const double u = side_of_edge(ray, a, b), v = side_of_edge(ray, b, c), w = side_of_edge(ray, c, a);
    const bool inside = (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0);
    return inside && tern_ray_hits_plane(ray, a, tern_vec3_cross(tern_vec3_sub(b, a), tern_vec3_sub(c, a)), t);
}
