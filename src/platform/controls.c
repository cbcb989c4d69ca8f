// Joins the window's devices to an app's controls.
#include "controls.h"

#include "input/table.h"
#include "tap.h"
#include "window.h"

#include <tern/platform/feature.h>

// What the controls last asked of the window. A game may also ask the window itself.
TERN_STRUCT(TernDeviceRequests, presentation, (bool, begun), (bool, capture_mouse), (bool, text_entry));

static void offer(TernWorld *world, TernValue event)
{
    const TernInputTap *tool = tern_resource(world, TernInputTap);
    if (!tool || !tool->tap->take(tool->tap->user, event)) {
        tern_event_send(world, event);
    }
}

static void send_control(TernWorld *world, int control, float value, int pad)
{
    offer(world, (TernValue){TERN_TYPE(TernControlEvent), &(TernControlEvent){control, value, (uint32_t)pad}});
}

static void send_pair(TernWorld *world, TernControl x_control, TernVec2 value)
{
    send_control(world, (int)x_control, value.x, 0);
    send_control(world, (int)x_control + 1, value.y, 0);
}

static void send_event(TernWorld *world, const TernWindowEvent *event)
{
    switch (event->kind) {
    case TERN_WINDOW_KEY_DOWN:
    case TERN_WINDOW_KEY_UP:
        if (!event->repeat && event->code > 0 && event->code < TERN_KEY_CONTROL) {
            send_control(world, event->code, event->kind == TERN_WINDOW_KEY_DOWN ? 1 : 0, 0);
        }
        break;
    case TERN_WINDOW_BUTTON_DOWN:
    case TERN_WINDOW_BUTTON_UP:
        if (event->code > 0 && TERN_MOUSE_LEFT + event->code - 1 <= TERN_MOUSE_FORWARD) {
            send_pair(world, TERN_MOUSE_POINTER_X, event->position);
            send_control(world, TERN_MOUSE_LEFT + event->code - 1, event->kind == TERN_WINDOW_BUTTON_DOWN ? 1 : 0, 0);
        }
        break;
    case TERN_WINDOW_MOUSE_MOTION:
        send_pair(world, TERN_MOUSE_POINTER_X, event->position);
        send_pair(world, TERN_MOUSE_MOTION_X, event->delta);
        break;
    case TERN_WINDOW_MOUSE_WHEEL:
        send_pair(world, TERN_MOUSE_WHEEL_X, event->delta);
        break;
    case TERN_WINDOW_PAD_ADDED:
    case TERN_WINDOW_PAD_REMOVED:
        send_control(world, TERN_PAD_CONNECTED, event->kind == TERN_WINDOW_PAD_ADDED ? 1 : 0, event->pad);
        break;
    case TERN_WINDOW_PAD_CONTROL:
        send_control(world, event->code, event->value, event->pad);
        break;
    default:
        break;
    }
}

static void send_text(TernWorld *world, const TernWindowEvent *event)
{
    if (event->kind == TERN_WINDOW_KEY_DOWN) {
        offer(world, (TernValue){TERN_TYPE(TernTextEvent), &(TernTextEvent){.key = event->code}});
    } else if (event->kind == TERN_WINDOW_TEXT || event->kind == TERN_WINDOW_COMPOSING) {
        TernTextEvent typed = {.composing = event->kind == TERN_WINDOW_COMPOSING};
        SDL_utf8strlcpy(typed.text, event->text, sizeof typed.text);
        offer(world, (TernValue){TERN_TYPE(TernTextEvent), &typed});
    }
}

static void describe_pad(const TernWindow *window, int index, TernPad *pad)
{
    const char *name = tern_window_pad_name(window, index);
    const SDL_GameControllerType type = tern_pads_type(window, index);
    const bool playstation =
        type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 || type == SDL_CONTROLLER_TYPE_PS5;
    SDL_utf8strlcpy(pad->name, name ? name : "", sizeof pad->name);
    pad->style = playstation                                       ? TERN_PAD_STYLE_PLAYSTATION
                 : type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ? TERN_PAD_STYLE_NINTENDO
                                                                   : TERN_PAD_STYLE_XBOX;
}

static void label_keys(TernWindow *window, Table *table)
{
    for (int key = 0; key < LABELLED_KEYS; key++) {
        SDL_utf8strlcpy(table->key_labels[key], tern_window_key_label(window, key), sizeof table->key_labels[key]);
    }
}

static void follow_requests(TernWindow *window, const TernControls *controls, TernDeviceRequests *done)
{
    if (!done->begun) {
        label_keys(window, controls->table);
        if (!tern_window_open_pads(window)) {
            tern_log(TERN_LOG_WARNING, "%s", tern_error());
        }
    }
    if (!done->begun || done->text_entry != controls->text_entry) {
        tern_window_set_text_entry(window, controls->text_entry);
    }
    if (done->capture_mouse != controls->capture_mouse &&
        !tern_window_set_mouse_captured(window, controls->capture_mouse)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    *done = (TernDeviceRequests){true, controls->capture_mouse, controls->text_entry};
}

TERN_SYSTEM(poll_window, world(world), send(TernControlEvent), send(TernTextEvent), res(TernDisplay, display),
            write_res(TernControls, controls), local(TernDeviceRequests, done), optional_res(TernInputTap, tool))
{
    TernWindow *window = display->window;
    if (!window) {
        return;
    }
    follow_requests(window, controls, done);
    if (!tern_window_poll(window)) {
        tern_quit(world, 0);
    }
    size_t count = 0;
    const TernWindowEvent *events = tern_window_events(window, &count);
    for (size_t i = 0; i < count; i++) {
        send_event(world, &events[i]);
        if (controls->text_entry) {
            send_text(world, &events[i]);
        }
        if (events[i].kind == TERN_WINDOW_PAD_ADDED) {
            describe_pad(window, events[i].pad, &controls->pads[events[i].pad]);
        } else if (events[i].kind == TERN_WINDOW_LAYOUT_CHANGED) {
            label_keys(window, controls->table);
        }
    }
}

// A pad without motors is no fault of the game's.
TERN_SYSTEM(rumble_pads, res(TernDisplay, display), res(TernControls, controls), receive(TernRumble, rumbles, count))
{
    for (size_t i = 0; display->window && i < count; i++) {
        for (int pad = 0; pad < TERN_MAX_PADS; pad++) {
            if (controls->pads[pad].connected && controls->pads[pad].player == rumbles[i].player) {
                tern_window_rumble(display->window, pad, rumbles[i].low * controls->rumble,
                                   rumbles[i].high * controls->rumble, rumbles[i].seconds);
            }
        }
    }
}

bool tern_platform_add_controls(TernApp *app)
{
    return tern_add_system(app, poll_window, .stage = TERN_FRAME_INPUT, .before = {"controls"}, .main_thread = true) &&
           tern_add_system(app, rumble_pads, .stage = TERN_FRAME_PREPARE, .main_thread = true);
}
