#include "core/basis.h"

// Unit vectors whose cross product is shorter than this are parallel, as far as floats can tell.
#define PARALLEL 1e-6f

// A unit vector at right angles to the unit vector `v`: the nearest to +X, unless `v` lies close to that.
static TernVec3 perpendicular(TernVec3 v)
{
    const TernVec3 axis = tern_abs(v.x) < 0.9f ? tern_vec3(1, 0, 0) : tern_vec3(0, 0, 1);
    return tern_vec3_normalize(tern_vec3_add_scaled(axis, v, -tern_vec3_dot(axis, v)));
}

// Each row is the quaternion times four times one of its own members. The largest member gives the most precise row.
static TernQuat from_axes(TernVec3 x, TernVec3 y, TernVec3 z)
{
    const TernQuat rows[] = {
        {y.z - z.y, z.x - x.z, x.y - y.x, 1.0f + x.x + y.y + z.z},
        {1.0f + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1.0f - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1.0f - x.x - y.y + z.z, x.y - y.x},
    };
    const float sizes[] = {rows[0].w, rows[1].x, rows[2].y, rows[3].z};
    size_t best = 0;
    for (size_t i = 1; i < TERN_COUNT(sizes); i++) {
        best = sizes[i] > sizes[best] ? i : best;
    }
    return tern_quat_normalize(rows[best]);
}

TernQuat tern_quat_from_zy(TernVec3 z, TernVec3 y)
{
    z = precise_length(z) > 0 ? precise_normalize(z) : tern_vec3(0, 0, 1);
    TernVec3 x = tern_vec3_cross(precise_normalize(y), z);
    if (tern_vec3_length(x) < PARALLEL) {
        x = perpendicular(z);
    }
    y = tern_vec3_normalize(tern_vec3_cross(z, x));
    return from_axes(tern_vec3_cross(y, z), y, z);
}

TernQuat tern_quat_look(TernVec3 forward, TernVec3 up)
{
    return tern_quat_from_zy(tern_vec3_scale(forward, -1.0f), up);
}

TernQuat tern_quat_slerp(TernQuat a, TernQuat b, float t)
{
    const float dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    if (tern_abs(dot) > 0.99995f) {
        return tern_quat_nlerp(a, b, t);
    }
    // Normalising stands in for the division by sin(angle).
    const float angle = tern_acos(tern_abs(dot));
    const float s = tern_sin((1.0f - t) * angle), u = tern_sin((dot < 0.0f ? -t : t) * angle);
    return tern_quat_normalize((TernQuat){a.x * s + b.x * u, a.y * s + b.y * u, a.z * s + b.z * u, a.w * s + b.w * u});
}

TernQuat tern_quat_from_euler(TernVec3 radians)
{
    const TernQuat pitch = tern_quat_from_axis_angle(tern_vec3(1, 0, 0), radians.x);
    const TernQuat yaw = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), radians.y);
    const TernQuat roll = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), radians.z);
    return tern_quat_mul(tern_quat_mul(yaw, pitch), roll);
}

TernVec3 tern_quat_to_euler(TernQuat q)
{
    // Expanding tern_quat_from_euler shows that these point along (yaw - roll) / 2 and (yaw + roll) / 2, with lengths
    // that depend on the pitch alone. Unlike the entries of a matrix, they stay precise near the poles.
    const TernVec2 above = {q.w + q.x, q.y - q.z}, below = {q.w - q.x, q.y + q.z};
    const float up = tern_vec2_length(above), down = tern_vec2_length(below);
    float difference = tern_atan2(above.y, above.x), sum = tern_atan2(below.y, below.x);
    if (down < PARALLEL) {
        sum = difference;
    } else if (up < PARALLEL) {
        difference = sum;
    }
    return tern_vec3(2.0f * tern_atan2(up - down, up + down), tern_angle_wrap(sum + difference),
                     tern_angle_wrap(sum - difference));
}

TernQuat tern_quat_between(TernVec3 from, TernVec3 to)
{
    if (precise_length(from) == 0 || precise_length(to) == 0) {
        return tern_quat_identity();
    }
    from = precise_normalize(from);
    to = precise_normalize(to);
    // Crossing with the sum gives the same axis, and keeps it at right angles to `from` when they nearly oppose.
    const TernVec3 axis = tern_vec3_cross(from, tern_vec3_add(from, to));
    const float sine = tern_vec3_length(axis);
    const bool opposed = sine < PARALLEL && tern_vec3_dot(from, to) < 0.0f;
    return tern_quat_from_axis_angle(opposed ? perpendicular(from) : tern_vec3_normalize(axis),
                                     tern_atan2(sine, tern_vec3_dot(from, to)));
}

float tern_quat_angle(TernQuat a, TernQuat b)
{
    const TernQuat turn = tern_quat_mul(b, tern_quat_inverse(a));
    return 2.0f * tern_atan2(tern_vec3_length(tern_vec3(turn.x, turn.y, turn.z)), tern_abs(turn.w));
}
