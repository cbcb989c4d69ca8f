#include "stage.h"

static int open_at(void **state, TernQuality quality)
{
    const int result = rig_open(state);
    const Rig *rig = *state;
    tern_set_resource(rig->world, (TernRenderSettings, .quality = quality, .samples = 1, .depth_prefill = TERN_OFF,
                                   .ambient_occlusion = TERN_OFF, .bloom = TERN_OFF, .offscreen = true));
    tern_set(rig->world, rig->camera, (TernPostEffects, .tone_map = TERN_TONE_MAP_NONE));
    return result;
}

int stage_open(void **state)
{
    return open_at(state, TERN_QUALITY_HIGH);
}

int stage_open_low(void **state)
{
    return open_at(state, TERN_QUALITY_LOW);
}

void stage_look(Rig *rig, TernVec3 eye, TernVec3 target, float fov_y)
{
    tern_edit(rig->world, rig->camera, TernTransform)->position = eye;
    TernCamera *camera = tern_edit(rig->world, rig->camera, TernCamera);
    camera->look_at = target;
    camera->z_far = 1000;
    if (fov_y > 0) {
        camera->fov_y = fov_y;
        camera->orthographic_height = 0;
    }
}

TernEntity stage_shape(Rig *rig, TernAsset shape, TernVec3 position, TernVec3 scale)
{
    return tern_spawn(rig->world, (TernModel, .asset = shape), (TernMaterial, .roughness = 1),
                      (TernTransform, .position = position, .scale = scale));
}

TernEntity stage_wall(Rig *rig, TernVec3 position, float side)
{
    const TernEntity wall = stage_shape(rig, TERN_PLANE, position, tern_vec3(side, side, side));
    tern_edit(rig->world, wall, TernTransform)->rotation = tern_quat_from_axis_angle(tern_vec3(1, 0, 0), TERN_PI / 2);
    return wall;
}

static void keep_warning(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    tern_text_append(user, "%s\n", message);
}

char *stage_warnings(Rig *rig)
{
    TernText log = {0};
    const TernLogSink sink = tern_log_set_sink((TernLogSink){keep_warning, &log, TERN_LOG_WARNING});
    rig_frame(rig, 0);
    rig_frame(rig, 0);
    tern_log_set_sink(sink);
    return log.items ? log.items : tern_text_copy("");
}

static TernCameraView view_of(const Rig *rig)
{
    const TernAffine place = tern_transform_matrix(tern_get(rig->world, rig->camera, TernTransform));
    return tern_camera_view(tern_get(rig->world, rig->camera, TernCamera), &place, 1);
}

TernRay stage_ray(const Rig *rig, int column, int row)
{
    const TernCameraView view = view_of(rig);
    return tern_camera_ray(&view, tern_vec2(((float)column + 0.5f) / SIDE, ((float)row + 0.5f) / SIDE));
}

TernColor8 stage_pixel_of(const Rig *rig, TernVec3 point)
{
    const TernCameraView view = view_of(rig);
    TernVec2 at = {0};
    assert_true(tern_camera_project(&view, point, &at) && at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1);
    return rig->pixels[(int)(at.y * SIDE)][(int)(at.x * SIDE)];
}

bool meet_plane(TernRay ray, TernVec3 point, TernVec3 normal, TernVec3 *hit)
{
    const float rate = tern_vec3_dot(ray.direction, normal);
    *hit =
        tern_vec3_add_scaled(ray.origin, ray.direction, tern_vec3_dot(tern_vec3_sub(point, ray.origin), normal) / rate);
    return rate < -1e-3f;
}

bool meet_ball(TernRay ray, TernVec3 center, float radius, TernVec3 *normal)
{
    const TernVec3 from = tern_vec3_scale(tern_vec3_sub(ray.origin, center), 1 / radius);
    const TernVec3 closest = tern_vec3_add_scaled(from, ray.direction, -tern_vec3_dot(from, ray.direction));
    const float facing = sqrtf(fmaxf(1 - tern_vec3_dot(closest, closest), 0));
    *normal = tern_vec3_add_scaled(closest, ray.direction, -facing);
    return facing > 0.45f;
}

// At roughness 1, D is 1 / pi and k is 1 / 2.
float matte_response(TernVec3 normal, TernVec3 to_eye, TernVec3 to_light)
{
    const float nl = fmaxf(tern_vec3_dot(normal, to_light), 0), nv = tern_vec3_dot(normal, to_eye);
    const float vh = tern_vec3_dot(to_eye, tern_vec3_normalize(tern_vec3_add(to_eye, to_light)));
    const float fresnel = 0.04f + 0.96f * powf(1 - vh, 5);
    return (1 - fresnel + fresnel / ((nv + 1) * (nl + 1))) * nl;
}

TernVec3 light_of(TernColor8 color, float intensity)
{
    return tern_vec3_scale(tern_vec3((float)decode(color.r), (float)decode(color.g), (float)decode(color.b)),
                           intensity);
}

void check_picture(Rig *rig, Oracle *oracle, const void *user, double steps, const char *file, int line)
{
    rig_frame(rig, 0);
    int checked = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        TernVec3 light = {0};
        if (!oracle(user, stage_ray(rig, i % SIDE, i / SIDE), &light)) {
            continue;
        }
        const TernColor8 pixel = rig->pixels[i / SIDE][i % SIDE];
        const double r = encode(fmin(light.x, 1)), g = encode(fmin(light.y, 1)), b = encode(fmin(light.z, 1));
        if (!(fabs(pixel.r - r) <= steps && fabs(pixel.g - g) <= steps && fabs(pixel.b - b) <= steps)) {
            print_error("pixel %d, %d is %d %d %d, not %.1f %.1f %.1f\n", i % SIDE, i / SIDE, pixel.r, pixel.g, pixel.b,
                        r, g, b);
            _fail(file, line);
        }
        checked++;
    }
    if (checked < 100) {
        print_error("only %d pixels were checked\n", checked);
        _fail(file, line);
    }
}

bool all_of(const void *user, TernRay ray, TernVec3 *light)
{
    (void)ray;
    *light = *(const TernVec3 *)user;
    return true;
}
