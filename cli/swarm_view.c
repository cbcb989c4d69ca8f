// How the swarm is shown.
#include "orbit.h"
#include "swarm.h"

enum {
    SOFTWARE_SHARE = 15 // A software renderer draws one bird in so many.
};

static void thin_out(void *user, const TernDrawFilterView *view, const TernEntity *entities, size_t count, bool *shown)
{
    (void)user, (void)view;
    for (size_t i = 0; i < count; i++) {
        shown[i] = entities[i].index % SOFTWARE_SHARE == 0;
    }
}

// A screenshot without a window can take its time, and shows every bird.
TERN_SYSTEM(spare_the_processor, res(TernCanvas, canvas), res(TernDisplay, display),
            write_res(TernRenderSettings, settings))
{
    if (!settings->filter && display->window && canvas->gfx &&
        tern_gfx_capability(canvas->gfx, TERN_CAP_SOFTWARE_RENDERER)) {
        settings->filter = thin_out;
        tern_log(TERN_LOG_INFO, "%s draws in software, so one bird in %d shows; all of them fly",
                 tern_gfx_renderer_name(canvas->gfx), SOFTWARE_SHARE);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    static const OrbitDesc orbit = {
        .subject = {{-56, -34, -24}, {56, 22, 24}},
        .pitch = 0.36f,
        .drift = 0.06f,
        .picture = "tern-swarm.png",
        .background = {9, 11, 26, 255},
    };
    tern_edit_resource(tern_app_world(app), TernRenderSettings)->shadows = TERN_OFF;
    return tern_app_add_feature(app, &orbit_feature, &orbit) &&
           tern_add_system(app, spare_the_processor, .stage = TERN_FRAME_PREPARE, .after = {"begin_frame"},
                           .main_thread = true);
}

const TernFeature swarm_view_feature = {
    .name = "swarm_view", .setup = setup, .needs = {"render"}, .presentation = true};
