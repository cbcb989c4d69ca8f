#define LANES 4
#include "cull_kernel.h"

size_t tern_cull_by_4(const Culling *work)
{
    return cull_kernel(work);
}

// Tests the upright box around the moved one, which stays right under shear.
int32_t tern_cull_one(const CullView *view, const TernAffine *matrix, const Box *box)
{
    const float eye[3] = {view->eye.x, view->eye.y, view->eye.z};
    float center[3], reach[3];
    for (size_t r = 0; r < 3; r++) {
        const float *m = matrix->m[r];
        center[r] = m[0] * box->center[0] + m[1] * box->center[1] + m[2] * box->center[2] + (m[3] - eye[r]);
        reach[r] = tern_abs(m[0]) * box->half[0] + tern_abs(m[1]) * box->half[1] + tern_abs(m[2]) * box->half[2];
    }
    bool visible = true;
    for (size_t p = 0; p < 6; p++) {
        const TernVec4 n = view->frustum.planes[p];
        const float distance = n.x * center[0] + n.y * center[1] + n.z * center[2] + n.w;
        visible &= distance + (tern_abs(n.x) * reach[0] + tern_abs(n.y) * reach[1] + tern_abs(n.z) * reach[2]) >= 0;
    }
    return (visible ? CULL_VISIBLE : 0) | (tern_affine_determinant(matrix) < 0 ? CULL_MIRRORED : 0);
}

void tern_cull(const Culling *work)
{
    for (size_t i = tern_has_avx2() ? tern_cull_by_8(work) : tern_cull_by_4(work); i < work->count; i++) {
        work->results[i] = tern_cull_one(work->view, work->matrices[i], work->boxes ? work->boxes[i] : work->box);
    }
}
