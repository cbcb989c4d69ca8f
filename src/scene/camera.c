#include <tern/scene/camera.h>

static TernVec3 column(const TernAffine *a, int index)
{
    return tern_vec3(a->m[0][index], a->m[1][index], a->m[2][index]);
}

static TernMat4 projection(const TernCamera *camera, float aspect)
{
    aspect = tern_clamp(aspect, 1e-5f, 1e5f);
    const bool flat = camera->orthographic_height > 0;
    const float z_near = flat || camera->z_near > 0 ? camera->z_near : 0.001f;
    const float z_far = camera->z_far > z_near ? camera->z_far : z_near + tern_max(tern_abs(z_near), 1);
    if (flat) {
        const float y = camera->orthographic_height / 2, x = y * aspect;
        return tern_mat4_orthographic(-x, x, -y, y, z_near, tern_min(z_far, 1e30f));
    }
    return tern_mat4_perspective(tern_clamp(camera->fov_y, 1e-5f, TERN_DEGREES(179.0f)), aspect, z_near, z_far);
}

TernCameraView tern_camera_view(const TernCamera *camera, const TernAffine *transform, float aspect)
{
    const TernVec3 eye = tern_affine_position(transform), to_target = tern_vec3_sub(camera->look_at, eye);
    const bool aims = camera->look_at.x < __FLT_MAX__ && tern_vec3_dot(to_target, to_target) > 0;
    const TernVec3 forward = aims ? to_target : tern_vec3_scale(column(transform, 2), -1);
    const TernQuat rotation = tern_quat_look(forward, aims ? tern_vec3(0, 1, 0) : column(transform, 1));
    return (TernCameraView){tern_affine_from_trs(eye, rotation, tern_vec3(1, 1, 1)), projection(camera, aspect)};
}

static bool has_perspective(const TernCameraView *view)
{
    return view->projection.m[15] == 0;
}

TernRay tern_camera_ray(const TernCameraView *view, TernVec2 point)
{
    const float x = (2 * point.x - 1) / view->projection.m[0], y = (1 - 2 * point.y) / view->projection.m[5];
    const TernVec3 origin = has_perspective(view) ? tern_vec3(0, 0, 0) : tern_vec3(x, y, 0);
    const TernVec3 direction = has_perspective(view) ? tern_vec3(x, y, -1) : tern_vec3(0, 0, -1);
    return (TernRay){tern_affine_point(&view->to_world, origin),
                     tern_vec3_normalize(tern_affine_direction(&view->to_world, direction))};
}

bool tern_camera_project(const TernCameraView *view, TernVec3 position, TernVec2 *point)
{
    const TernVec3 offset = tern_vec3_sub(position, tern_affine_position(&view->to_world));
    const float depth = -tern_vec3_dot(offset, column(&view->to_world, 2));
    if (!(depth > 0)) {
        return false;
    }
    const float half = has_perspective(view) ? 0.5f / depth : 0.5f;
    point->x = 0.5f + tern_vec3_dot(offset, column(&view->to_world, 0)) * view->projection.m[0] * half;
    point->y = 0.5f - tern_vec3_dot(offset, column(&view->to_world, 1)) * view->projection.m[5] * half;
    return true;
}
