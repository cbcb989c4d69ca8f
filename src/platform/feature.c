// Joins the window to an app.
#include "controls.h"
#include "window.h"

#include <inttypes.h>
#include <tern/platform/feature.h>

enum {
    SECONDS_WITHOUT_DISPLAY = 5
};

static void close_window(void *value)
{
    tern_window_destroy(*(TernWindow **)value);
}

TERN_RESOURCE(TernWindowOwner, presentation, destroy(close_window), opaque(TernWindow *, window));

TERN_SYSTEM(open_window, world(world), write_res(TernOptions, options), write_res(TernDisplay, display),
            write_res(TernWindowOwner, owner))
{
    if (options->headless) {
        return;
    }
    // One connection serves both steps: an X server may reset, and refuse the second, when its last client leaves.
    const bool connected = tern_video_start();
    if (connected && tern_display_available()) {
        display->window = owner->window = tern_window_create(
            &(TernWindowDesc){.title = options->title, .width = options->width, .height = options->height});
        if (!display->window) {
            tern_fail(world, "%s; --headless runs without a window", tern_error());
        }
    } else {
        display->missing = options->headless = true;
        if (options->ticks == UINT64_MAX) {
            options->ticks = (uint64_t)options->tick_rate * SECONDS_WITHOUT_DISPLAY;
        }
        if (options->ticks < INT64_MAX) {
            tern_log(TERN_LOG_WARNING, "there is no display: running headless for %" PRIu64 " ticks", options->ticks);
        } else {
            tern_log(TERN_LOG_WARNING, "there is no display: running headless");
        }
    }
    if (connected) {
        tern_video_stop();
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (TernDisplay));
    tern_set_resource(tern_app_world(app), (TernWindowOwner));
    return tern_add_system(app, open_window, .stage = TERN_STARTUP, .main_thread = true) &&
           tern_platform_add_controls(app);
}

const TernFeature *tern_platform_feature(void)
{
    static const TernFeature feature = {
        .name = "platform", .setup = setup, .needs = {"controls"}, .presentation = true};
    return &feature;
}
