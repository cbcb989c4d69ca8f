// Joins the window to an app.
#include "context.h"
#include "controls.h"
#include "keep.h"
#include "window.h"

#include <inttypes.h>
#include <tern/platform/feature.h>

enum {
    SECONDS_WITHOUT_DISPLAY = 5
};

static bool keeping;
static TernWindow *kept;

void tern_platform_keep_window(bool keep)
{
    keeping = keep;
    if (!keep) {
        tern_window_destroy(kept);
        kept = NULL;
    }
}

static void close_window(void *value)
{
    TernWindow *window = *(TernWindow **)value;
    if (!window || !keeping || kept) {
        tern_window_destroy(window);
        return;
    }
    tern_window_set_mouse_captured(window, false);
    tern_pads_close(window);
    kept = window;
}

// A new context leaves nothing of the last app on the graphics card.
static TernWindow *take_window(const TernOptions *options)
{
    TernWindow *window = kept;
    kept = NULL;
    if (window && tern_window_recreate_context(window)) {
        tern_window_set_title(window, options->title);
        return window;
    }
    tern_window_destroy(window);
    return tern_window_create(
        &(TernWindowDesc){.title = options->title, .width = options->width, .height = options->height});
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
        display->window = owner->window = take_window(options);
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
