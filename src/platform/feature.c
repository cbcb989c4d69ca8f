// Joins the window to an app.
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
        tern_log(TERN_LOG_WARNING, "there is no display: running headless for %" PRIu64 " ticks", options->ticks);
    }
    if (connected) {
        tern_video_stop();
    }
}

static void send_control(TernWorld *world, int control, float value)
{
    tern_send(world, (TernControlEvent, .control = control, .value = value));
}

static void send_pair(TernWorld *world, TernControl x_control, TernVec2 value)
{
    send_control(world, (int)x_control, value.x);
    send_control(world, (int)x_control + 1, value.y);
}

static void send_event(TernWorld *world, const TernWindowEvent *event)
{
    switch (event->kind) {
    case TERN_WINDOW_KEY_DOWN:
    case TERN_WINDOW_KEY_UP:
        if (!event->repeat && event->code > 0 && event->code < TERN_MOUSE_LEFT) {
            send_control(world, event->code, event->kind == TERN_WINDOW_KEY_DOWN ? 1 : 0);
        }
        break;
    case TERN_WINDOW_BUTTON_DOWN:
    case TERN_WINDOW_BUTTON_UP:
        if (event->code > 0 && TERN_MOUSE_LEFT + event->code - 1 <= TERN_MOUSE_FORWARD) {
            send_pair(world, TERN_MOUSE_POINTER_X, event->position);
            send_control(world, TERN_MOUSE_LEFT + event->code - 1, event->kind == TERN_WINDOW_BUTTON_DOWN ? 1 : 0);
        }
        break;
    case TERN_WINDOW_MOUSE_MOTION:
        send_pair(world, TERN_MOUSE_POINTER_X, event->position);
        send_pair(world, TERN_MOUSE_MOTION_X, event->delta);
        break;
    case TERN_WINDOW_MOUSE_WHEEL:
        send_pair(world, TERN_MOUSE_WHEEL_X, event->delta);
        break;
    default:
        break;
    }
}

TERN_SYSTEM(poll_window, world(world), send(TernControlEvent), res(TernDisplay, display))
{
    if (!display->window) {
        return;
    }
    if (!tern_window_poll(display->window)) {
        tern_quit(world, 0);
    }
    size_t count = 0;
    const TernWindowEvent *events = tern_window_events(display->window, &count);
    for (size_t i = 0; i < count; i++) {
        send_event(world, &events[i]);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (TernDisplay));
    tern_set_resource(tern_app_world(app), (TernWindowOwner));
    return tern_add_system(app, open_window, .stage = TERN_STARTUP, .main_thread = true) &&
           tern_add_system(app, poll_window, .stage = TERN_FRAME_INPUT, .before = {"controls"}, .main_thread = true);
}

const TernFeature *tern_platform_feature(void)
{
    static const TernFeature feature = {
        .name = "platform", .setup = setup, .needs = {"controls"}, .presentation = true};
    return &feature;
}
