// How the showcase is seen: its cameras, and keys that switch the renderer's passes.
#include "../orbit.h"
#include "showcase.h"

#define KEYS "1 shadows, 2 occlusion, 3 bloom, 4 outlines, 5 FXAA, 6 MSAA, 7 prefill, 8 map, 9 light ranges, Q quality"

TERN_RESOURCE(Showing, presentation, (TernEntity, mirror), (TernEntity, map), (bool, ranges));
TERN_TAG(MainCamera, presentation);

static void feed_sea(void *user, const TernShaderDraw *draw)
{
    (void)user;
    tern_shader_set_image(draw, "mirror_image", tern_asset(draw->world, "mirror"), true, NULL);
}

// Nobody misses the shadows in a rippling reflection.
static void spare_the_mirror(void *user, const TernDrawFilterView *view, const TernEntity *entities, size_t count,
                             bool *shown)
{
    (void)entities;
    const Showing *showing = user;
    for (size_t i = 0; view->shadows && tern_entity_equal(view->camera, showing->mirror) && i < count; i++) {
        shown[i] = false;
    }
}

TERN_SYSTEM(add_cameras, commands(world), write_res(Showing, showing), write_res(TernRenderSettings, settings))
{
    showing->mirror = tern_spawn(world, (TernPostEffects, .occlusion_strength = 0, .outline_color = {0, 0, 0, 0}));
    showing->map = tern_spawn(world, (TernHidden), (TernTransform, .position = {0, 40, 0.1f}), (TernPostEffects),
                              (TernCamera, .look_at = {0, 0, 0}, .orthographic_height = 24, .z_far = 60, .order = 1,
                               .layers = LAYER_MIRRORED, .background = TERN_RGB(0x16405a),
                               .viewport = {0.73f, 0.03f, 0.25f, 0.3f}));
    settings->filter = spare_the_mirror;
    settings->filter_user = showing;
}

TERN_SYSTEM(adopt_orbit_camera, presentation_only, commands(world), entity(camera), with(TernCamera),
            without(TernPostEffects))
{
    tern_set(world, camera, (MainCamera),
             (TernPostEffects, .occlusion_radius = 1.2f,
              .passes = {{tern_asset(world, "showcase/vignette.glsl"), {0.25f, 0, 0, 0}, false}}));
}

// A camera as far under the sea as the main one is above it sees the reflection upside down.
TERN_SYSTEM(follow_in_mirror, presentation_only, write(TernCamera, camera), write(TernTransform, above),
            with(MainCamera), commands(world), res(Showing, showing), res(TernDisplay, display),
            res(TernOptions, options))
{
    const TernWindowSize size = display->window ? tern_window_size(display->window)
                                                : (TernWindowSize){.width = options->width, .height = options->height};
    camera->infinite_depth = true;
    camera->z_near = 0.3f;
    above->position.y =
        tern_max(above->position.y, 0.6f + tern_max(showcase_height(above->position.x, above->position.z), 0));
    const TernVec3 at = above->position;
    const TernQuat turn = above->rotation;
    tern_set(world, showing->mirror,
             (TernTransform, .position = {at.x, -at.y, at.z}, .rotation = {-turn.x, turn.y, -turn.z, turn.w}),
             (TernCamera, .fov_y = camera->fov_y, .infinite_depth = true, .layers = LAYER_MIRRORED,
              .texture = tern_asset(world, "mirror"), .texture_width = size.width / 2,
              .texture_height = size.height / 2));
}

static void flip(const TernControls *controls, TernControl key, TernSwitch *value, bool now, const char *name)
{
    if (controls->pressed[key]) {
        *value = now ? TERN_OFF : TERN_ON;
        tern_log(TERN_LOG_INFO, "%s %s", name, now ? "off" : "on");
    }
}

TERN_SYSTEM(switch_passes, res(TernControls, controls), write_res(TernRenderSettings, settings),
            res(TernRenderStats, stats))
{
    const TernRenderPasses now = stats->passes;
    flip(controls, TERN_KEY_1, &settings->shadows, now.shadows, "shadows");
    flip(controls, TERN_KEY_2, &settings->ambient_occlusion, now.ambient_occlusion, "ambient occlusion");
    flip(controls, TERN_KEY_3, &settings->bloom, now.bloom, "bloom");
    flip(controls, TERN_KEY_4, &settings->outlines, now.outlines, "outlines");
    flip(controls, TERN_KEY_5, &settings->fxaa, now.fxaa, "FXAA");
    flip(controls, TERN_KEY_7, &settings->depth_prefill, now.depth_prefill, "depth prefill");
    if (controls->pressed[TERN_KEY_6]) {
        settings->samples = now.samples > 1 ? 1 : 4;
        tern_log(TERN_LOG_INFO, "MSAA %s", now.samples > 1 ? "off" : "on");
    }
    if (controls->pressed[TERN_KEY_Q]) {
        const TernQuality next = now.quality == TERN_QUALITY_HIGH ? TERN_QUALITY_LOW : now.quality + 1;
        *settings =
            (TernRenderSettings){.quality = next, .filter = settings->filter, .filter_user = settings->filter_user};
        tern_log(TERN_LOG_INFO, "quality %s",
                 next == TERN_QUALITY_LOW    ? "low"
                 : next == TERN_QUALITY_HIGH ? "high"
                                             : "medium");
    }
}

TERN_SYSTEM(switch_extras, commands(world), res(TernControls, controls), write_res(Showing, showing),
            lookup(TernHidden))
{
    showing->ranges ^= controls->pressed[TERN_KEY_9];
    if (controls->pressed[TERN_KEY_8] && tern_has(world, showing->map, TernHidden)) {
        tern_remove(world, showing->map, TernHidden);
    } else if (controls->pressed[TERN_KEY_8]) {
        tern_set(world, showing->map, (TernHidden));
    }
}

TERN_SYSTEM(show_ranges, world(world), send(TernDebugLine), entity(lamp), read(TernPointLight, light),
            res(Showing, showing), lookup(TernTransform))
{
    if (showing->ranges) {
        const TernAffine at = tern_world_transform(world, lamp);
        tern_debug_circle(world, tern_affine_position(&at), tern_vec3(0, 1, 0), light->range,
                          (TernPen){.color = light->color});
    }
}

TERN_SYSTEM(tell_keys, res(TernDisplay, display))
{
    if (display->window) {
        tern_log(TERN_LOG_INFO, "drag to look around; " KEYS);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    static const OrbitDesc orbit = {.subject = {{-11.5f, 0, -1}, {14.5f, 8.8f, 11}},
                                    .pitch = 0.14f,
                                    .yaw = 0.05f,
                                    .drift = 0.02f,
                                    .picture = "tern-showcase.png"};
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Showing));
    tern_shader_register(world, &(TernShaderDesc){.name = "showcase/sea.glsl", .feed = feed_sea});
    return tern_app_add_feature(app, &orbit_feature, &orbit) &&
           tern_add_system(app, add_cameras, .stage = TERN_STARTUP) &&
           tern_add_system(app, tell_keys, .stage = TERN_STARTUP, .after = {"open_window"}) &&
           tern_add_system(app, adopt_orbit_camera, .stage = TERN_FRAME_INPUT) &&
           tern_add_system(app, switch_passes, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, switch_extras, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, follow_in_mirror, .stage = TERN_FRAME_UPDATE,
                           .after = {"orbit/move_camera", TERN_LABEL(switch_extras)}, .main_thread = true) &&
           tern_add_system(app, show_ranges, .stage = TERN_FRAME_UPDATE, .after = {TERN_LABEL(follow_in_mirror)});
}

const TernFeature showcase_view_feature = {
    .name = "showcase_view", .setup = setup, .needs = {"render"}, .presentation = true};
