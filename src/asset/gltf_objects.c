// What a node can carry besides a mesh: skins, cameras and lights.
#include "gltf.h"

#include <math.h>

static void read_inverse_binds(Gltf *gltf, const Json *json, TernSkinData *skin)
{
    const Json reference = tern_json_member(json, "inverseBindMatrices");
    const Accessor *accessor = tern_gltf_accessor(gltf, &reference, ACCEPT_MAT4);
    if (accessor && accessor->count < skin->joint_count) {
        tern_json_fail(&reference, "accessor %u has %u matrices for %u joints", accessor->index, accessor->count,
                       skin->joint_count);
    }
    skin->inverse_binds = GLTF_NEW(gltf, gltf->kept, json, TernAffine, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count && gltf_ok(gltf); i++) {
        TernMat4 matrix = tern_mat4_identity();
        if (accessor) {
            tern_accessor_floats(accessor, &reference, &i, 1, matrix.m, 16);
        }
        skin->inverse_binds[i] = tern_affine_from_mat4(&matrix);
    }
}

void tern_gltf_read_skins(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "skins"), nodes = tern_json_member(&gltf->root, "nodes");
    const uint32_t node_count = tern_json_length(&nodes, GLTF_MAX_ITEMS);
    model->skins = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernSkinData), &model->skin_count);
    for (uint32_t i = 0; i < model->skin_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        const Json joints = tern_json_need(&json, "joints");
        TernSkinData *skin = &model->skins[i];
        skin->name = tern_gltf_name(gltf, &json);
        if (!tern_json_length(&joints, GLTF_MAX_JOINTS)) {
            tern_json_fail(&joints, "must not be empty");
        }
        skin->joints = tern_gltf_table(gltf, gltf->kept, &joints, sizeof(uint32_t), &skin->joint_count);
        for (uint32_t j = 0; j < skin->joint_count; j++) {
            skin->joints[j] = (uint32_t)tern_json_index(tern_json_item(&joints, j), node_count, "node");
        }
        read_inverse_binds(gltf, &json, skin);
        tern_gltf_note(gltf, "joints%u", skin->joint_count);
    }
}

static TernCameraData read_camera(Gltf *gltf, const Json *json)
{
    static const char *const types[] = {"perspective", "orthographic", NULL};
    TernCameraData camera = {.name = tern_gltf_name(gltf, json)};
    camera.orthographic = tern_json_choice(tern_json_need(json, "type"), types) == 1;
    const Json lens = tern_json_need(json, types[camera.orthographic]);
    camera.z_near = tern_json_float(tern_json_need(&lens, "znear"), 1);
    if (camera.orthographic) {
        camera.z_far = tern_json_float(tern_json_need(&lens, "zfar"), 2);
        camera.half_width = tern_json_float(tern_json_need(&lens, "xmag"), 1);
        camera.half_height = tern_json_float(tern_json_need(&lens, "ymag"), 1);
        if (camera.half_width == 0 || camera.half_height == 0) {
            tern_json_fail(&lens, "xmag and ymag must not be 0");
        }
    } else {
        camera.z_far = tern_json_float(tern_json_member(&lens, "zfar"), INFINITY);
        camera.fov_y = tern_json_float(tern_json_need(&lens, "yfov"), 1);
        camera.aspect = tern_json_float(tern_json_member(&lens, "aspectRatio"), 0);
        if (camera.fov_y <= 0 || camera.z_near <= 0 || camera.aspect < 0) {
            tern_json_fail(&lens, "yfov, znear and aspectRatio must be above 0");
        }
    }
    if (camera.z_far <= camera.z_near) {
        tern_json_fail(&lens, "zfar must be greater than znear");
    }
    return camera;
}

void tern_gltf_read_cameras(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "cameras");
    model->cameras = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernCameraData), &model->camera_count);
    for (uint32_t i = 0; i < model->camera_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        model->cameras[i] = read_camera(gltf, &json);
        tern_gltf_note(gltf, "cameras");
    }
}

static TernLightData read_light(Gltf *gltf, const Json *json)
{
    static const char *const types[] = {"directional", "point", "spot", NULL};
    TernLightData light = {.name = tern_gltf_name(gltf, json)};
    light.kind = (TernLightDataKind)tern_json_choice(tern_json_need(json, "type"), types);
    float color[3] = {1, 1, 1};
    tern_json_floats(tern_json_member(json, "color"), color, 3);
    light.color = tern_vec3(color[0], color[1], color[2]);
    light.intensity = tern_json_float(tern_json_member(json, "intensity"), 1);
    // Some exporters write 0 for no limit.
    const float range = tern_json_float(tern_json_member(json, "range"), 0);
    light.range = range > 0 ? range : INFINITY;
    if (light.kind == TERN_LIGHT_DATA_SPOT) {
        const Json spot = tern_json_member(json, "spot");
        const float outer = tern_json_float(tern_json_member(&spot, "outerConeAngle"), TERN_PI / 4);
        const float inner = tern_json_float(tern_json_member(&spot, "innerConeAngle"), 0);
        light.outer_angle = tern_clamp(outer, 0, TERN_PI / 2);
        light.inner_angle = tern_clamp(inner, 0, light.outer_angle);
    }
    return light;
}

void tern_gltf_read_lights(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json extensions = tern_json_member(&gltf->root, "extensions");
    const Json punctual = tern_json_member(&extensions, "KHR_lights_punctual");
    const Json list = tern_json_member(&punctual, "lights");
    model->lights = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernLightData), &model->light_count);
    for (uint32_t i = 0; i < model->light_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        model->lights[i] = read_light(gltf, &json);
    }
}
