// `tern view`: shows a model.
#include "commands.h"
#include "orbit.h"
#include "view_clips.h"
#include "view_scene.h"

#include <math.h>

// Scales and moves the model into a ball of radius 1, so that one camera suits a ring and a planet.
static TernTransform fit_to_ball(TernBounds b, const char *path, TernBounds *fitted)
{
    *fitted = (TernBounds){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};
    if (tern_bounds_is_empty(b)) {
        tern_log(TERN_LOG_WARNING, "%s: its scene has nothing to draw", path);
        return TERN_VALUE(TernTransform);
    }
    const TernVec3 half = tern_vec3_sub(tern_vec3_scale(b.max, 0.5f), tern_vec3_scale(b.min, 0.5f));
    const double radius = sqrt((double)half.x * half.x + (double)half.y * half.y + (double)half.z * half.z);
    const float scale = radius > 1e-37 ? (float)(1 / radius) : 1;
    if (radius > 1e-37) {
        *fitted = (TernBounds){tern_vec3_scale(half, -scale), tern_vec3_scale(half, scale)};
    }
    return TERN_VALUE(TernTransform, .position = tern_vec3_scale(tern_vec3_add(b.min, half), -scale),
                      .scale = {scale, scale, scale});
}

TERN_RESOURCE(Unreadable, service, opaque(char *, message));

TERN_SYSTEM(refuse, world(world), res(Unreadable, unreadable))
{
    tern_fail(world, "%s", unreadable->message);
}

// Returns false and sets tern_error() if the model cannot be read.
static bool show(TernApp *app, const char *path, ClipFlags flags, OrbitDesc *orbit)
{
    TernWorld *world = tern_app_world(app);
    const TernAsset asset = tern_asset(world, path);
    // A file that the user names is never looked for beside the program.
    const TernModelData *model = tern_files_find(NULL, path, NULL) ? tern_asset_model(world, asset) : NULL;
    ClipChoice choice;
    if (!model || !view_choose_clip(model, path, flags, &choice)) {
        return false;
    }
    const TernTransform fitted = fit_to_ball(view_clip_bounds(model, choice), path, &orbit->subject);
    const TernEntity entity = tern_spawn(world, (TernModel, .asset = asset), copy(TernTransform, fitted));
    if (model->clip_count > 0) {
        view_play_clips(app, entity, choice);
    }
    // A model is judged best in plenty of light, and without a glow over its details.
    tern_set_resource(world, (TernAmbient, .intensity = 1.4f));
    tern_edit_resource(world, TernRenderSettings)->bloom = TERN_OFF;
    // What is long from front to back, as animals and cars are, looks best from the side.
    orbit->yaw = orbit->subject.max.z > 1.5f * orbit->subject.max.x ? 1.0f : 0.4f;
    tern_app_add_feature(app, &orbit_feature, orbit);
    return true;
}

int command_view(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Tern viewer", .argc = argc, .argv = argv});
    const ClipFlags flags = view_clip_flags(app);
    const char *path = tern_app_argument(
        app, "FILE", true,
        "a glTF model, a scene or a save; drag or arrows turn, right drag pans, wheel or +/- "
        "zoom, F frames it again, N and B or 1 to 9 choose an animation and 0 none, Space pauses, Esc quits");
    OrbitDesc orbit = {.pitch = 0.3f, .carries_sun = true, .picture = "tern-view.png", .background = {66, 72, 84, 255}};
    TernOptions *options = tern_edit_resource(tern_app_world(app), TernOptions);
    char *title = path ? tern_text_format("%s - Tern viewer", path) : NULL;
    char *message = NULL;
    if (path) {
        options->title = title;
        // Without a window there is nobody to play to.
        options->ticks = options->headless && options->ticks == UINT64_MAX ? 1 : options->ticks;
        if (!(view_is_scene(path) ? view_show_scene(app, path, &orbit) : show(app, path, flags, &orbit))) {
            // Said at startup, so that --help and wrong usage come first.
            message = tern_text_format("%s", tern_error());
            options->headless = true;
            options->screenshot = NULL;
            tern_set_resource(tern_app_world(app), (Unreadable, .message = message));
            tern_add_system(app, refuse, .stage = TERN_STARTUP);
        }
    }
    const int status = tern_app_run(app);
    tern_free(message);
    tern_free(title);
    return status;
}
