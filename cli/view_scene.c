#include "view_scene.h"

#include <limits.h>
#include <math.h>
#include <string.h>

TERN_QUERY(Shown, entity(id), read(TernModel, model));
TERN_QUERY(Cameras, entity(id), read(TernCamera, camera));
TERN_QUERY(Suns, with(TernSun));
TERN_QUERY(Bulbs, with(TernPointLight));
TERN_QUERY(Spots, with(TernSpotLight));

// The scene's own camera, which shows until the user takes over.
TERN_RESOURCE(Authored, presentation, (TernCamera, camera), (TernTransform, place), (TernEntity, stand_in));

bool view_is_scene(const char *path)
{
    if (tern_path_has_extension(path, ".yaml|.yml")) {
        return true;
    }
    char start[64] = "";
    TernFileStream *stream = tern_files_open(NULL, path);
    if (stream) {
        tern_file_stream_read(stream, 0, start, (size_t)TERN_MIN(tern_file_stream_size(stream), sizeof start - 1));
    }
    tern_file_stream_close(stream);
    return strstr(start, "tern_save") || strstr(start, "tern_scene") || strstr(start, "entities:");
}

// A model that cannot be read is drawn as a cube.
static TernBounds model_bounds(const TernWorld *world, TernAsset asset)
{
    const TernModelData *model = tern_asset_model(world, asset);
    if (!model) {
        return (TernBounds){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};
    }
    TernPoseData *pose = tern_pose_data_create(model);
    const TernBounds bounds = tern_pose_data_bounds(pose, model, model->default_scene);
    tern_pose_data_destroy(pose);
    return bounds;
}

static TernBounds scene_bounds(TernWorld *world)
{
    TERN_ARRAY(TernBounds) own = {0};
    TernMap by_asset = {0};
    TernBounds all = tern_bounds_empty();
    tern_each (Shown, shown, tern_query(world, Shown)) {
        uint64_t index = own.count;
        if (!shown.model->asset.id || !tern_visible(world, shown.id)) {
            continue;
        }
        if (own.count == 0 || !tern_map_get(&by_asset, shown.model->asset.id, &index)) {
            tern_map_set(&by_asset, shown.model->asset.id, index);
            tern_array_push(&own, model_bounds(world, shown.model->asset));
        }
        const TernAffine place = tern_world_transform(world, shown.id);
        const TernBounds placed = tern_bounds_transform(own.items[index], &place);
        all = isfinite(tern_vec3_length(tern_bounds_size(placed))) ? tern_bounds_merge(all, placed) : all;
    }
    tern_array_free(&own);
    tern_map_free(&by_asset);
    return all;
}

TERN_SYSTEM(show_authored, commands(world), write_res(Authored, authored))
{
    authored->stand_in = tern_spawn(world, copy(TernCamera, authored->camera), copy(TernTransform, authored->place));
}

TERN_SYSTEM(hand_over, commands(world), write_res(Authored, authored), receive(TernControlEvent, events, count))
{
    for (size_t i = 0; i < count; i++) {
        const int control = events[i].control;
        const bool points = control == TERN_MOUSE_MOTION_X || control == TERN_MOUSE_MOTION_Y ||
                            control == TERN_MOUSE_POINTER_X || control == TERN_MOUSE_POINTER_Y;
        if (!points && events[i].value != 0 && !tern_entity_is_null(authored->stand_in)) {
            tern_despawn(world, authored->stand_in);
            authored->stand_in = (TernEntity){0, 0};
        }
    }
}

static bool set_up_authored(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), copy(Authored, *(const Authored *)argument));
    return tern_add_system(app, show_authored, .stage = TERN_STARTUP) &&
           tern_add_system(app, hand_over, .stage = TERN_FRAME_UPDATE);
}

// Switches the scene's cameras off, and starts from the one that would have shown.
static void take_cameras(TernApp *app, OrbitDesc *orbit)
{
    static const TernFeature feature = {.name = "authored camera", .setup = set_up_authored, .presentation = true};
    TernWorld *world = tern_app_world(app);
    Authored authored = {0};
    bool found = false;
    tern_each (Cameras, each, tern_query(world, Cameras)) {
        if (tern_visible(world, each.id) && (!found || each.camera->order > authored.camera.order)) {
            const TernAffine place = tern_world_transform(world, each.id);
            const TernAffine eye = tern_camera_view(each.camera, &place, 1).to_world;
            tern_affine_to_trs(&eye, &authored.place.position, &authored.place.rotation, &authored.place.scale);
            authored.camera = *each.camera;
            found = true;
        }
        tern_disable(world, each.id, TernCamera);
    }
    if (found) {
        const TernVec3 angles = tern_quat_to_euler(authored.place.rotation);
        orbit->pitch = -angles.x;
        orbit->yaw = angles.y;
        orbit->background = authored.camera.background;
        authored.camera.order = INT_MAX;
        tern_app_add_feature(app, &feature, &authored);
    }
}

bool view_show_scene(TernApp *app, const char *path, OrbitDesc *orbit)
{
    TernWorld *world = tern_app_world(app);
    tern_edit_resource(world, TernSaveOptions)->skip_unknown_types = true;
    const TernAsset scene = tern_asset(world, path);
    if (!tern_files_find(NULL, path, NULL) || !tern_scene_check(world, scene) || !tern_spawn_scene(world, scene)) {
        return false;
    }
    orbit->subject = scene_bounds(world);
    if (tern_bounds_is_empty(orbit->subject) || tern_vec3_length(tern_bounds_size(orbit->subject)) < 1e-6f) {
        tern_log(TERN_LOG_WARNING, "%s: it has no model to draw", path);
        orbit->subject = (TernBounds){{-1, -1, -1}, {1, 1, 1}};
    }
    orbit->carries_sun = !tern_query_count(tern_query(world, Suns)) && !tern_query_count(tern_query(world, Bulbs)) &&
                         !tern_query_count(tern_query(world, Spots));
    if (tern_resource(world, TernSky)->image.id) {
        orbit->background = (TERN_VALUE(TernCamera)).background;
    }
    orbit->yaw = 0.6f;
    orbit->pitch = 0.45f;
    take_cameras(app, orbit);
    tern_app_add_feature(app, &orbit_feature, orbit);
    return true;
}
