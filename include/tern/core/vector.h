/// Vectors of two, three and four floats.
#ifndef TERN_CORE_VECTOR_H
#define TERN_CORE_VECTOR_H

#include <tern/core/scalar.h>

typedef struct TernVec2 {
    float x, y;
} TernVec2;

typedef struct TernVec3 {
    float x, y, z;
} TernVec3;

typedef struct TernVec4 {
    float x, y, z, w;
} TernVec4;

TERN_INLINE TernVec2 tern_vec2(float x, float y)
{
    return TERN_LITERAL(TernVec2){x, y};
}
TERN_INLINE TernVec2 tern_vec2_add(TernVec2 a, TernVec2 b)
{
    return tern_vec2(a.x + b.x, a.y + b.y);
}
TERN_INLINE TernVec2 tern_vec2_sub(TernVec2 a, TernVec2 b)
{
    return tern_vec2(a.x - b.x, a.y - b.y);
}
TERN_INLINE TernVec2 tern_vec2_mul(TernVec2 a, TernVec2 b)
{
    return tern_vec2(a.x * b.x, a.y * b.y);
}
TERN_INLINE TernVec2 tern_vec2_scale(TernVec2 v, float s)
{
    return tern_vec2(v.x * s, v.y * s);
}
/// a + b * s.
TERN_INLINE TernVec2 tern_vec2_add_scaled(TernVec2 a, TernVec2 b, float s)
{
    return tern_vec2_add(a, tern_vec2_scale(b, s));
}
TERN_INLINE TernVec2 tern_vec2_min(TernVec2 a, TernVec2 b)
{
    return tern_vec2(tern_min(a.x, b.x), tern_min(a.y, b.y));
}
TERN_INLINE TernVec2 tern_vec2_max(TernVec2 a, TernVec2 b)
{
    return tern_vec2(tern_max(a.x, b.x), tern_max(a.y, b.y));
}
TERN_INLINE TernVec2 tern_vec2_lerp(TernVec2 a, TernVec2 b, float t)
{
    return tern_vec2_add_scaled(a, tern_vec2_sub(b, a), t);
}
TERN_INLINE float tern_vec2_dot(TernVec2 a, TernVec2 b)
{
    return a.x * b.x + a.y * b.y;
}
TERN_INLINE float tern_vec2_length(TernVec2 v)
{
    return tern_sqrt(tern_vec2_dot(v, v));
}
/// The zero vector stays zero.
TERN_INLINE TernVec2 tern_vec2_normalize(TernVec2 v)
{
    const float length = tern_vec2_length(v);
    return tern_vec2_scale(v, length > 0.0f ? 1.0f / length : 0.0f);
}
TERN_INLINE float tern_vec2_distance(TernVec2 a, TernVec2 b)
{
    return tern_vec2_length(tern_vec2_sub(b, a));
}
/// Shortens `v` if it is longer than `limit`.
TERN_INLINE TernVec2 tern_vec2_clamp_length(TernVec2 v, float limit)
{
    const float length = tern_vec2_length(v);
    return tern_vec2_scale(v, length > limit ? limit / length : 1.0f);
}
/// Moves by at most `step`, and lands exactly on `to`.
TERN_INLINE TernVec2 tern_vec2_move_toward(TernVec2 from, TernVec2 to, float step)
{
    const float distance = tern_vec2_distance(from, to);
    return distance > tern_max(step, 0.0f) ? tern_vec2_lerp(from, to, step / distance) : to;
}
/// Bounces `v` off a surface with the unit `normal`.
TERN_INLINE TernVec2 tern_vec2_reflect(TernVec2 v, TernVec2 normal)
{
    return tern_vec2_add_scaled(v, normal, -2.0f * tern_vec2_dot(v, normal));
}
/// Positive when `b` lies counter-clockwise of `a`.
TERN_INLINE float tern_vec2_cross(TernVec2 a, TernVec2 b)
{
    return a.x * b.y - a.y * b.x;
}
/// {tern_cos(radians), tern_sin(radians)}, in one call.
TERN_API TernVec2 tern_vec2_from_angle(float radians);
/// Turns +X toward +Y.
TERN_INLINE TernVec2 tern_vec2_rotate(TernVec2 v, float radians)
{
    const TernVec2 turn = tern_vec2_from_angle(radians);
    return tern_vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

TERN_INLINE TernVec3 tern_vec3(float x, float y, float z)
{
    return TERN_LITERAL(TernVec3){x, y, z};
}
TERN_INLINE TernVec3 tern_vec3_add(TernVec3 a, TernVec3 b)
{
    return tern_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
TERN_INLINE TernVec3 tern_vec3_sub(TernVec3 a, TernVec3 b)
{
    return tern_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
TERN_INLINE TernVec3 tern_vec3_mul(TernVec3 a, TernVec3 b)
{
    return tern_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}
TERN_INLINE TernVec3 tern_vec3_scale(TernVec3 v, float s)
{
    return tern_vec3(v.x * s, v.y * s, v.z * s);
}
/// a + b * s.
TERN_INLINE TernVec3 tern_vec3_add_scaled(TernVec3 a, TernVec3 b, float s)
{
    return tern_vec3_add(a, tern_vec3_scale(b, s));
}
TERN_INLINE TernVec3 tern_vec3_min(TernVec3 a, TernVec3 b)
{
    return tern_vec3(tern_min(a.x, b.x), tern_min(a.y, b.y), tern_min(a.z, b.z));
}
TERN_INLINE TernVec3 tern_vec3_max(TernVec3 a, TernVec3 b)
{
    return tern_vec3(tern_max(a.x, b.x), tern_max(a.y, b.y), tern_max(a.z, b.z));
}
TERN_INLINE TernVec3 tern_vec3_lerp(TernVec3 a, TernVec3 b, float t)
{
    return tern_vec3_add_scaled(a, tern_vec3_sub(b, a), t);
}
TERN_INLINE float tern_vec3_dot(TernVec3 a, TernVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
TERN_INLINE float tern_vec3_length(TernVec3 v)
{
    return tern_sqrt(tern_vec3_dot(v, v));
}
/// The zero vector stays zero.
TERN_INLINE TernVec3 tern_vec3_normalize(TernVec3 v)
{
    const float length = tern_vec3_length(v);
    return tern_vec3_scale(v, length > 0.0f ? 1.0f / length : 0.0f);
}
TERN_INLINE float tern_vec3_distance(TernVec3 a, TernVec3 b)
{
    return tern_vec3_length(tern_vec3_sub(b, a));
}
/// Shortens `v` if it is longer than `limit`.
TERN_INLINE TernVec3 tern_vec3_clamp_length(TernVec3 v, float limit)
{
    const float length = tern_vec3_length(v);
    return tern_vec3_scale(v, length > limit ? limit / length : 1.0f);
}
/// Moves by at most `step`, and lands exactly on `to`.
TERN_INLINE TernVec3 tern_vec3_move_toward(TernVec3 from, TernVec3 to, float step)
{
    const float distance = tern_vec3_distance(from, to);
    return distance > tern_max(step, 0.0f) ? tern_vec3_lerp(from, to, step / distance) : to;
}
/// Bounces `v` off a surface with the unit `normal`.
TERN_INLINE TernVec3 tern_vec3_reflect(TernVec3 v, TernVec3 normal)
{
    return tern_vec3_add_scaled(v, normal, -2.0f * tern_vec3_dot(v, normal));
}
TERN_INLINE TernVec3 tern_vec3_cross(TernVec3 a, TernVec3 b)
{
    return tern_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
/// From 0 to TERN_PI. Neither needs unit length.
TERN_INLINE float tern_vec3_angle(TernVec3 a, TernVec3 b)
{
    return tern_atan2(tern_vec3_length(tern_vec3_cross(a, b)), tern_vec3_dot(a, b));
}

TERN_INLINE TernVec4 tern_vec4(float x, float y, float z, float w)
{
    return TERN_LITERAL(TernVec4){x, y, z, w};
}
TERN_INLINE TernVec4 tern_vec4_add(TernVec4 a, TernVec4 b)
{
    return tern_vec4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}
TERN_INLINE TernVec4 tern_vec4_sub(TernVec4 a, TernVec4 b)
{
    return tern_vec4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}
TERN_INLINE TernVec4 tern_vec4_mul(TernVec4 a, TernVec4 b)
{
    return tern_vec4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
}
TERN_INLINE TernVec4 tern_vec4_scale(TernVec4 v, float s)
{
    return tern_vec4(v.x * s, v.y * s, v.z * s, v.w * s);
}
/// a + b * s.
TERN_INLINE TernVec4 tern_vec4_add_scaled(TernVec4 a, TernVec4 b, float s)
{
    return tern_vec4_add(a, tern_vec4_scale(b, s));
}
TERN_INLINE TernVec4 tern_vec4_lerp(TernVec4 a, TernVec4 b, float t)
{
    return tern_vec4_add_scaled(a, tern_vec4_sub(b, a), t);
}
TERN_INLINE float tern_vec4_dot(TernVec4 a, TernVec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
TERN_INLINE float tern_vec4_length(TernVec4 v)
{
    return tern_sqrt(tern_vec4_dot(v, v));
}
/// The zero vector stays zero.
TERN_INLINE TernVec4 tern_vec4_normalize(TernVec4 v)
{
    const float length = tern_vec4_length(v);
    return tern_vec4_scale(v, length > 0.0f ? 1.0f / length : 0.0f);
}

#endif
