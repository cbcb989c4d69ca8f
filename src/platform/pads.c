// Gamepads: plugging, their controls, and rumble.
#include "window.h"

#define MAX_RUMBLE_SECONDS 60.0f

_Static_assert(TERN_PAD_TOUCHPAD - TERN_PAD_SOUTH == SDL_CONTROLLER_BUTTON_TOUCHPAD &&
                   TERN_PAD_RIGHT_TRIGGER - TERN_PAD_LEFT_X == SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
               "the buttons and the axes are in SDL's order");

bool tern_window_open_pads(TernWindow *window)
{
    if (window->reports_pads) {
        return true;
    }
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1", SDL_HINT_DEFAULT);
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        return tern_set_error("cannot look for gamepads: %s", SDL_GetError());
    }
    window->reports_pads = true;
    return true;
}

void tern_pads_close(TernWindow *window)
{
    for (int pad = 0; pad < TERN_MAX_PADS; pad++) {
        SDL_GameControllerClose(window->pads[pad]);
        window->pads[pad] = NULL;
    }
    if (window->reports_pads) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    window->reports_pads = false;
}

static int find_pad(const TernWindow *window, const SDL_GameController *controller)
{
    int pad = 0;
    while (pad < TERN_MAX_PADS && window->pads[pad] != controller) {
        pad++;
    }
    return pad;
}

static int pad_of(const TernWindow *window, SDL_JoystickID id)
{
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? find_pad(window, controller) : TERN_MAX_PADS;
}

// It looks at every device, since an event's index is stale once another has gone, and a ninth pad may be waiting.
static void open_new_pads(TernWindow *window)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        const int pad = find_pad(window, NULL);
        if (pad < TERN_MAX_PADS && SDL_IsGameController(device) &&
            pad_of(window, SDL_JoystickGetDeviceInstanceID(device)) == TERN_MAX_PADS &&
            (window->pads[pad] = SDL_GameControllerOpen(device)) != NULL) {
            tern_array_push(&window->pending, (TernWindowEvent){.kind = TERN_WINDOW_PAD_ADDED, .pad = pad});
        }
    }
}

static void report(TernWindow *window, SDL_JoystickID id, int control, float value)
{
    const int pad = pad_of(window, id);
    if (pad < TERN_MAX_PADS) {
        tern_array_push(
            &window->pending,
            (TernWindowEvent){.kind = TERN_WINDOW_PAD_CONTROL, .code = control, .pad = pad, .value = value});
    }
}

static void remove_pad(TernWindow *window, int pad)
{
    if (pad < TERN_MAX_PADS) {
        SDL_GameControllerClose(window->pads[pad]);
        window->pads[pad] = NULL;
        tern_array_push(&window->pending, (TernWindowEvent){.kind = TERN_WINDOW_PAD_REMOVED, .pad = pad});
    }
}

void tern_pads_poll(TernWindow *window)
{
    bool plugged = false;
    SDL_Event event;
    while (window->reports_pads &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_CONTROLLERAXISMOTION, SDL_FINGERDOWN - 1) > 0) {
        const bool button = event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
        if (button && event.cbutton.button <= SDL_CONTROLLER_BUTTON_TOUCHPAD) {
            report(window, event.cbutton.which, TERN_PAD_SOUTH + event.cbutton.button, event.cbutton.state ? 1 : 0);
        } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
            const int control = TERN_PAD_LEFT_X + event.caxis.axis;
            const int travel =
                control == TERN_PAD_LEFT_Y || control == TERN_PAD_RIGHT_Y ? -event.caxis.value : event.caxis.value;
            report(window, event.caxis.which, control, tern_clamp((float)travel / SDL_JOYSTICK_AXIS_MAX, -1, 1));
        } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
            remove_pad(window, pad_of(window, event.cdevice.which));
        }
        plugged |= event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED;
    }
    if (plugged) {
        open_new_pads(window);
    }
}

static SDL_GameController *controller_at(const TernWindow *window, int pad)
{
    return pad >= 0 && pad < TERN_MAX_PADS ? window->pads[pad] : NULL;
}

const char *tern_window_pad_name(const TernWindow *window, int pad)
{
    SDL_GameController *controller = controller_at(window, pad);
    const char *name = controller ? SDL_GameControllerName(controller) : NULL;
    return controller && !name ? "Gamepad" : name;
}

SDL_GameControllerType tern_pads_type(const TernWindow *window, int pad)
{
    SDL_GameController *controller = controller_at(window, pad);
    return controller ? SDL_GameControllerGetType(controller) : SDL_CONTROLLER_TYPE_UNKNOWN;
}

static Uint16 motor_speed(float strength)
{
    return strength > 0 ? (Uint16)(TERN_MIN(strength, 1) * UINT16_MAX) : 0;
}

bool tern_window_rumble(TernWindow *window, int pad, float low, float high, float seconds)
{
    SDL_GameController *controller = controller_at(window, pad);
    if (!controller) {
        return tern_set_error("cannot rumble: there is no pad %d", pad);
    }
    // To SDL, no time at all means for ever.
    const Uint32 time = seconds > 0 ? (Uint32)(TERN_MIN(seconds, MAX_RUMBLE_SECONDS) * 1000) : 0;
    return SDL_GameControllerRumble(controller, time ? motor_speed(low) : 0, time ? motor_speed(high) : 0, time) == 0 ||
           tern_set_error("pad %d cannot rumble: %s", pad, SDL_GetError());
}
