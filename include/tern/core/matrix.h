/// Affine transforms and projections.
#ifndef TERN_CORE_MATRIX_H
#define TERN_CORE_MATRIX_H

#include <tern/core/quat.h>

/// Column-major, as in GL and glTF: row r of column c is m[4 * c + r].
typedef struct TernMat4 {
    float m[16];
} TernMat4;

/// The top three rows of a matrix whose last is 0 0 0 1: m[row][column], with the translation in column 3.
typedef struct TernAffine {
    float m[3][4];
} TernAffine;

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
    // gcc does not find the vectors here by itself.
    typedef float Row __attribute__((vector_size(16)));
    Row x, y, z;
    __builtin_memcpy(&x, b->m[0], sizeof x);
    __builtin_memcpy(&y, b->m[1], sizeof y);
    __builtin_memcpy(&z, b->m[2], sizeof z);
    TernAffine out;
#pragma GCC unroll 3
    for (int r = 0; r < 3; r++) {
        const Row move = {0.0f, 0.0f, 0.0f, a->m[r][3]};
        const Row row = a->m[r][0] * x + a->m[r][1] * y + a->m[r][2] * z + move;
        __builtin_memcpy(out.m[r], &row, sizeof row);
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
