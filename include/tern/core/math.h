/// Scalars, vectors, rotations and matrices: right-handed, Y up, metres and radians, with column vectors.
/// Everything here gives the same bits on every compiler and processor, so the simulation may use it.
#ifndef TERN_CORE_MATH_H
#define TERN_CORE_MATH_H

#include <tern/core/base.h>

#define TERN_PI 3.14159265358979323846f
#define TERN_TAU 6.28318530717958647692f
#define TERN_DEGREES(degrees) ((degrees) * (TERN_PI / 180.0f))

typedef struct TernVec2 {
    float x, y;
} TernVec2;

typedef struct TernVec3 {
    float x, y, z;
} TernVec3;

typedef struct TernVec4 {
    float x, y, z, w;
} TernVec4;

/// A rotation, of unit length. None is {0, 0, 0, 1}.
typedef struct TernQuat {
    float x, y, z, w;
} TernQuat;

/// Column-major, as in GL and glTF: row r of column c is m[4 * c + r].
typedef struct TernMat4 {
    float m[16];
} TernMat4;

/// The top three rows of a matrix whose last is 0 0 0 1: m[row][column], with the translation in column 3.
typedef struct TernAffine {
    float m[3][4];
} TernAffine;

/// Four floats, usually 0 to 1. Whoever takes one says whether it is linear or sRGB.
typedef struct TernColor {
    float r, g, b, a;
} TernColor;

typedef struct TernColor8 {
    uint8_t r, g, b, a;
} TernColor8;

TERN_API float tern_sin(float radians);
TERN_API float tern_cos(float radians);
TERN_API float tern_tan(float radians);
TERN_API float tern_atan2(float y, float x);
TERN_API float tern_acos(float x);
TERN_API float tern_srgb_to_linear(float value);
TERN_API float tern_linear_to_srgb(float value);

TERN_INLINE float tern_sqrt(float x)
{
    return __builtin_sqrtf(x);
}
TERN_INLINE float tern_abs(float x)
{
    return __builtin_fabsf(x);
}
TERN_INLINE float tern_min(float a, float b)
{
    return a < b ? a : b;
}
TERN_INLINE float tern_max(float a, float b)
{
    return a > b ? a : b;
}
TERN_INLINE float tern_clamp(float x, float low, float high)
{
    return tern_min(tern_max(x, low), high);
}
TERN_INLINE float tern_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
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
TERN_INLINE TernVec3 tern_vec3_cross(TernVec3 a, TernVec3 b)
{
    return tern_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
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
    const float s = tern_sin(radians * 0.5f);
    return TERN_LITERAL(TernQuat){axis.x * s, axis.y * s, axis.z * s, tern_cos(radians * 0.5f)};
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

TERN_INLINE TernAffine tern_affine_identity(void)
{
    return TERN_LITERAL(TernAffine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

/// Scales, then rotates, then moves.
TERN_INLINE TernAffine tern_affine_from_trs(TernVec3 position, TernQuat q, TernVec3 scale)
{
    const float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return TERN_LITERAL(TernAffine){{
        {(1.0f - (yy + zz)) * scale.x, (xy - wz) * scale.y, (xz + wy) * scale.z, position.x},
        {(xy + wz) * scale.x, (1.0f - (xx + zz)) * scale.y, (yz - wx) * scale.z, position.y},
        {(xz - wy) * scale.x, (yz + wx) * scale.y, (1.0f - (xx + yy)) * scale.z, position.z},
    }};
}

/// The transform `b`, then `a`.
TERN_INLINE TernAffine tern_affine_mul(const TernAffine *a, const TernAffine *b)
{
    TernAffine out;
    for (int r = 0; r < 3; r++) {
        for (int c = 0; c < 4; c++) {
            out.m[r][c] = a->m[r][0] * b->m[0][c] + a->m[r][1] * b->m[1][c] + a->m[r][2] * b->m[2][c] +
                          (c == 3 ? a->m[r][3] : 0.0f);
        }
    }
    return out;
}

TERN_INLINE TernVec3 tern_affine_position(const TernAffine *a)
{
    return tern_vec3(a->m[0][3], a->m[1][3], a->m[2][3]);
}

/// Transforms without moving.
TERN_INLINE TernVec3 tern_affine_direction(const TernAffine *a, TernVec3 v)
{
    return tern_vec3(a->m[0][0] * v.x + a->m[0][1] * v.y + a->m[0][2] * v.z,
                     a->m[1][0] * v.x + a->m[1][1] * v.y + a->m[1][2] * v.z,
                     a->m[2][0] * v.x + a->m[2][1] * v.y + a->m[2][2] * v.z);
}

TERN_INLINE TernVec3 tern_affine_point(const TernAffine *a, TernVec3 p)
{
    return tern_vec3_add(tern_affine_direction(a, p), tern_affine_position(a));
}

/// Negative when the transform mirrors.
TERN_INLINE float tern_affine_determinant(const TernAffine *a)
{
    return a->m[0][0] * (a->m[1][1] * a->m[2][2] - a->m[1][2] * a->m[2][1]) -
           a->m[0][1] * (a->m[1][0] * a->m[2][2] - a->m[1][2] * a->m[2][0]) +
           a->m[0][2] * (a->m[1][0] * a->m[2][1] - a->m[1][1] * a->m[2][0]);
}

/// All zeros if there is no inverse.
TERN_API TernAffine tern_affine_inverse(const TernAffine *a);
/// The reverse of tern_affine_from_trs, less any shear. Mirroring goes to the x scale.
TERN_API void tern_affine_to_trs(const TernAffine *a, TernVec3 *position, TernQuat *rotation, TernVec3 *scale);
/// Drops the last row.
TERN_API TernAffine tern_affine_from_mat4(const TernMat4 *m);

TERN_API TernMat4 tern_mat4_identity(void);
TERN_API TernMat4 tern_mat4_from_affine(const TernAffine *a);
/// The transform `b`, then `a`.
TERN_API TernMat4 tern_mat4_mul(const TernMat4 *a, const TernMat4 *b);
TERN_API TernVec4 tern_mat4_transform(const TernMat4 *m, TernVec4 v);
/// All zeros if there is no inverse.
TERN_API TernMat4 tern_mat4_inverse(const TernMat4 *m);
/// A view matrix.
TERN_API TernMat4 tern_mat4_look_at(TernVec3 eye, TernVec3 target, TernVec3 up);
/// Looks down -Z, to clip depths -1 to 1. `z_far` may be infinite.
TERN_API TernMat4 tern_mat4_perspective(float fov_y, float aspect, float z_near, float z_far);
TERN_API TernMat4 tern_mat4_orthographic(float left, float right, float bottom, float top, float z_near, float z_far);

#endif
