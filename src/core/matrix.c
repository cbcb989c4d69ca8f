#include "core/basis.h"

static bool all_finite(const float *values, int count)
{
    bool finite = true;
    for (int i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
    }
    return finite;
}

// In double, where a product of two floats is exact and the determinant of a tiny scale does not underflow.
static inline double cofactor(const TernAffine *a, int row, int column)
{
    const float *p = a->m[(row + 1) % 3], *q = a->m[(row + 2) % 3];
    const int i = (column + 1) % 3, j = (column + 2) % 3;
    return (double)p[i] * q[j] - (double)p[j] * q[i];
}

static double determinant(const TernAffine *a)
{
    return a->m[0][0] * cofactor(a, 0, 0) + a->m[0][1] * cofactor(a, 0, 1) + a->m[0][2] * cofactor(a, 0, 2);
}

TernAffine tern_affine_inverse(const TernAffine *a)
{
    const double volume = determinant(a);
    if (volume == 0) {
        return (TernAffine){0};
    }
    const double scale = 1 / volume;
    TernAffine out;
    for (int r = 0; r < 3; r++) {
        double moved = 0;
        for (int c = 0; c < 3; c++) {
            const double entry = cofactor(a, c, r) * scale;
            out.m[r][c] = (float)entry;
            moved -= entry * a->m[c][3];
        }
        out.m[r][3] = (float)moved;
        if (!all_finite(out.m[r], 4)) {
            return (TernAffine){0};
        }
    }
    return out;
}

void tern_affine_to_trs(const TernAffine *a, TernVec3 *position, TernQuat *rotation, TernVec3 *scale)
{
    TernVec3 axes[3];
    float lengths[3];
    for (int c = 0; c < 3; c++) {
        const TernVec3 column = {a->m[0][c], a->m[1][c], a->m[2][c]};
        lengths[c] = (float)precise_length(column);
        axes[c] = precise_normalize(column);
    }
    if (determinant(a) < 0) {
        lengths[0] = -lengths[0];
        axes[0] = tern_vec3_scale(axes[0], -1.0f);
    }
    *position = tern_affine_position(a);
    *scale = tern_vec3(lengths[0], lengths[1], lengths[2]);

    // An axis scaled to nothing has no direction, so the other two supply it.
    if (lengths[1] == 0.0f && lengths[2] == 0.0f) {
        *rotation = tern_quat_between(tern_vec3(1, 0, 0), axes[0]);
    } else if (lengths[0] == 0.0f && lengths[2] == 0.0f) {
        *rotation = tern_quat_between(tern_vec3(0, 1, 0), axes[1]);
    } else {
        *rotation = tern_quat_from_zy(lengths[2] > 0.0f ? axes[2] : tern_vec3_cross(axes[0], axes[1]),
                                      lengths[1] > 0.0f ? axes[1] : tern_vec3_cross(axes[2], axes[0]));
    }
}

TernAffine tern_affine_from_mat4(const TernMat4 *m)
{
    TernAffine out;
    for (int r = 0; r < 3; r++) {
        for (int c = 0; c < 4; c++) {
            out.m[r][c] = m->m[4 * c + r];
        }
    }
    return out;
}

TernMat4 tern_mat4_identity(void)
{
    return (TernMat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

TernMat4 tern_mat4_from_affine(const TernAffine *a)
{
    TernMat4 out = {{[15] = 1}};
    for (int r = 0; r < 3; r++) {
        for (int c = 0; c < 4; c++) {
            out.m[4 * c + r] = a->m[r][c];
        }
    }
    return out;
}

TernMat4 tern_mat4_mul(const TernMat4 *a, const TernMat4 *b)
{
    TernMat4 out;
    for (size_t c = 0; c < 4; c++) {
        const float *v = &b->m[4 * c];
        for (size_t r = 0; r < 4; r++) {
            out.m[4 * c + r] = a->m[r] * v[0] + a->m[4 + r] * v[1] + a->m[8 + r] * v[2] + a->m[12 + r] * v[3];
        }
    }
    return out;
}

TernVec4 tern_mat4_transform(const TernMat4 *m, TernVec4 v)
{
    float out[4];
    for (int r = 0; r < 4; r++) {
        out[r] = m->m[r] * v.x + m->m[4 + r] * v.y + m->m[8 + r] * v.z + m->m[12 + r] * v.w;
    }
    return (TernVec4){out[0], out[1], out[2], out[3]};
}

static double mat4_cofactor(const TernMat4 *m, int row, int column)
{
    TernAffine minor = {0};
    for (int r = 0; r < 3; r++) {
        for (int c = 0; c < 3; c++) {
            minor.m[r][c] = m->m[4 * (c + (c >= column)) + r + (r >= row)];
        }
    }
    return (row + column) % 2 ? -determinant(&minor) : determinant(&minor);
}

TernMat4 tern_mat4_inverse(const TernMat4 *m)
{
    double adjugate[16];
    for (int i = 0; i < 16; i++) {
        adjugate[i] = mat4_cofactor(m, i / 4, i % 4);
    }
    const double volume =
        m->m[0] * adjugate[0] + m->m[4] * adjugate[1] + m->m[8] * adjugate[2] + m->m[12] * adjugate[3];
    if (volume == 0) {
        return (TernMat4){0};
    }
    TernMat4 out;
    for (int i = 0; i < 16; i++) {
        out.m[i] = (float)(adjugate[i] / volume);
    }
    return all_finite(out.m, 16) ? out : (TernMat4){0};
}

TernMat4 tern_mat4_look_at(TernVec3 eye, TernVec3 target, TernVec3 up)
{
    const TernQuat rotation = tern_quat_look(tern_vec3_sub(target, eye), up);
    const TernAffine camera = tern_affine_from_trs(eye, rotation, tern_vec3(1, 1, 1));
    const TernAffine view = tern_affine_inverse(&camera);
    return tern_mat4_from_affine(&view);
}

TernMat4 tern_mat4_perspective(float fov_y, float aspect, float z_near, float z_far)
{
    const float focal = 1.0f / tern_tan(fov_y * 0.5f);
    // far / (far - near), in a form that gives 1 for an infinite far plane.
    const double reach = 1 / (1 - (double)z_near / z_far);
    return (TernMat4){{[0] = focal / aspect,
                       [5] = focal,
                       [10] = (float)(1 - 2 * reach),
                       [11] = -1,
                       [14] = (float)(-2 * reach * z_near)}};
}

TernMat4 tern_mat4_orthographic(float left, float right, float bottom, float top, float z_near, float z_far)
{
    const float width = right - left, height = top - bottom, depth = z_far - z_near;
    return (TernMat4){{
        [0] = 2.0f / width,
        [5] = 2.0f / height,
        [10] = -2.0f / depth,
        [12] = -(right + left) / width,
        [13] = -(top + bottom) / height,
        [14] = -(z_far + z_near) / depth,
        [15] = 1,
    }};
}
