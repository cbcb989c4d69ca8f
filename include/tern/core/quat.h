/// Rotations.
#ifndef TERN_CORE_QUAT_H
#define TERN_CORE_QUAT_H

#include <tern/core/vector.h>

/// A rotation, of unit length. None is {0, 0, 0, 1}.
typedef struct TernQuat {
    float x, y, z, w;
} TernQuat;

TERN_INLINE TernQuat tern_quat_identity(void)
{
    return TERN_LITERAL(TernQuat){0, 0, 0, 1};
}
TERN_INLINE TernQuat tern_quat_inverse(TernQuat q)
{
    return TERN_LITERAL(TernQuat){-q.x, -q.y, -q.z, q.w};
}

/// The rotation `b`, then `a`.
TERN_INLINE TernQuat tern_quat_mul(TernQuat a, TernQuat b)
{
    return TERN_LITERAL(TernQuat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// The zero quaternion gives no rotation.
TERN_INLINE TernQuat tern_quat_normalize(TernQuat q)
{
    const float length = tern_sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const float s = length > 0.0f ? 1.0f / length : 0.0f;
    return TERN_LITERAL(TernQuat){q.x * s, q.y * s, q.z * s, length > 0.0f ? q.w * s : 1.0f};
}

/// Counter-clockwise when the unit vector `axis` points at the viewer.
TERN_INLINE TernQuat tern_quat_from_axis_angle(TernVec3 axis, float radians)
{
    const TernVec2 half = tern_vec2_from_angle(radians * 0.5f);
    return TERN_LITERAL(TernQuat){axis.x * half.y, axis.y * half.y, axis.z * half.y, half.x};
}

TERN_INLINE TernVec3 tern_quat_rotate(TernQuat q, TernVec3 v)
{
    const TernVec3 axis = tern_vec3(q.x, q.y, q.z);
    const TernVec3 t = tern_vec3_scale(tern_vec3_cross(axis, v), 2.0f);
    return tern_vec3_add(tern_vec3_add_scaled(v, t, q.w), tern_vec3_cross(axis, t));
}

/// Turns -Z toward `forward`, with +Y as near to `up` as it can be. Neither needs unit length; they may be parallel.
TERN_API TernQuat tern_quat_look(TernVec3 forward, TernVec3 up);
/// Constant speed along the shorter arc.
TERN_API TernQuat tern_quat_slerp(TernQuat a, TernQuat b, float t);

/// Along the shorter arc, cheaper than tern_quat_slerp, at a speed that is constant only over small turns.
TERN_INLINE TernQuat tern_quat_nlerp(TernQuat a, TernQuat b, float t)
{
    const float s = 1.0f - t, u = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0.0f ? -t : t;
    return tern_quat_normalize(
        TERN_LITERAL(TernQuat){a.x * s + b.x * u, a.y * s + b.y * u, a.z * s + b.z * u, a.w * s + b.w * u});
}

/// Rolls about Z, then pitches about X, then yaws about Y, by the radians in the member of that name.
TERN_API TernQuat tern_quat_from_euler(TernVec3 radians);
/// The reverse, with the pitch within a quarter turn of level. Looking straight up or down, the roll is 0.
TERN_API TernVec3 tern_quat_to_euler(TernQuat q);
/// The shortest rotation from one direction to another. Neither needs unit length; a zero vector gives no rotation.
TERN_API TernQuat tern_quat_between(TernVec3 from, TernVec3 to);
/// The size of the shortest rotation from `a` to `b`: 0 to TERN_PI.
TERN_API float tern_quat_angle(TernQuat a, TernQuat b);

#endif
