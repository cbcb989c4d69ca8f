// From the scene's cameras and lights to what the passes need.
#include "renderer.h"

static const TernAffine *if_shown(const TernDrawn *drawn, TernEntity entity)
{
    const TernAffine *transform = NULL;
    tern_drawn_transforms(drawn, &entity, 1, &transform);
    return transform;
}

// As in common.glsl.
static float undo_tone_map(float color)
{
    return color > TONE_KNEE ? 2 - TONE_KNEE - 2 * tern_sqrt((1 - TONE_KNEE) * tern_max(1 - color, 0)) : color;
}

static void set_camera(View *view, const TernCamera *camera, TernCameraView seen)
{
    const float(*m)[4] = (const float(*)[4])seen.to_world.m;
    const TernMat4 to_camera = {
        {m[0][0], m[0][1], m[0][2], 0, m[1][0], m[1][1], m[1][2], 0, m[2][0], m[2][1], m[2][2], 0, 0, 0, 0, 1}};
    const TernColor background = tern_color_to_linear(tern_color_unpack(camera->background));
    *view = (View){
        .block.to_clip = tern_mat4_mul(&seen.projection, &to_camera),
        .block.to_eye = {m[0][2], m[1][2], m[2][2], camera->orthographic_height > 0 ? 1 : 0},
        .block.exposure.x = tern_max(camera->exposure, 0),
        .cull.eye = tern_affine_position(&seen.to_world),
        .forward = {-m[0][2], -m[1][2], -m[2][2]},
        .fov_y = camera->orthographic_height > 0 ? 0 : camera->fov_y,
        .background = {undo_tone_map(background.r), undo_tone_map(background.g), undo_tone_map(background.b), 1},
        .background_srgb = {camera->background.r, camera->background.g, camera->background.b, 255},
    };
    view->cull.frustum = tern_frustum_from_matrix(&view->block.to_clip);
}

bool tern_view_from_camera(View *view, TernQuery *cameras, const TernDrawn *drawn, float aspect)
{
    TernEntity chosen = {0};
    TernCamera camera = TERN_VALUE(TernCamera, .look_at = {0, 0, 0});
    tern_each (Cameras, row, cameras) {
        if ((tern_entity_is_null(chosen) || row.camera->order > camera.order) && if_shown(drawn, row.id)) {
            chosen = row.id;
            camera = *row.camera;
        }
    }
    if (tern_entity_is_null(chosen)) {
        const TernAffine transform = tern_transform_matrix(&TERN_VALUE(TernTransform, .position = {0, 2, 6}));
        set_camera(view, &camera, tern_camera_view(&camera, &transform, aspect));
        return false;
    }
    set_camera(view, &camera, tern_drawn_view(drawn, chosen, &camera, aspect));
    return true;
}

static TernVec4 light(const View *view, TernColor8 srgb, float intensity)
{
    const TernColor color = tern_color_to_linear(tern_color_unpack(srgb));
    return tern_vec4_scale(tern_vec4(color.r, color.g, color.b, 0), tern_max(intensity, 0) * view->block.exposure.x);
}

void tern_view_add_light(View *view, TernQuery *suns, const TernAmbient *ambient, const TernDrawn *drawn)
{
    float brightest = 0;
    tern_each (Suns, row, suns) {
        const TernAffine *transform = if_shown(drawn, row.id);
        if (transform && row.sun->intensity > brightest) {
            const TernVec3 travel = tern_vec3_normalize(tern_affine_direction(transform, row.sun->direction));
            brightest = row.sun->intensity;
            view->block.to_sun = tern_vec4(-travel.x, -travel.y, -travel.z, 0);
            view->block.sun_light = light(view, row.sun->color, brightest);
        }
    }
    if (ambient) {
        view->block.sky_light = light(view, ambient->sky, ambient->intensity);
        view->block.ground_light = light(view, ambient->ground, ambient->intensity);
    }
}
