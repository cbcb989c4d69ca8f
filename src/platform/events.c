// Turns SDL's events into ours, and keeps the keyboard and mouse state that follows from them.
#include "window.h"

#include <string.h>

static TernWindow *window_of(Uint32 window_id)
{
    SDL_Window *sdl = SDL_GetWindowFromID(window_id);
    return sdl ? SDL_GetWindowData(sdl, WINDOW_DATA) : NULL;
}

static void deliver(Uint32 window_id, TernWindowEvent event)
{
    TernWindow *window = window_of(window_id);
    if (window) {
        tern_array_push(&window->pending, event);
    }
}

static void translate_window(const SDL_WindowEvent *event)
{
    if (event->event == SDL_WINDOWEVENT_CLOSE) {
        deliver(event->windowID, (TernWindowEvent){.kind = TERN_WINDOW_QUIT});
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        deliver(event->windowID, (TernWindowEvent){.kind = TERN_WINDOW_FOCUS_GAINED});
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        deliver(event->windowID, (TernWindowEvent){.kind = TERN_WINDOW_FOCUS_LOST});
    }
}

// Some desktops name no window for a drop on the program's icon.
static void translate_drop(TernWindow *polled, const SDL_DropEvent *event)
{
    TernWindow *window = event->windowID ? window_of(event->windowID) : polled;
    if (window && event->type == SDL_DROPFILE && event->file) {
        tern_array_push(&window->pending, (TernWindowEvent){.kind = TERN_WINDOW_FILE_DROPPED, .path = event->file});
    } else {
        SDL_free(event->file);
    }
}

static void translate(TernWindow *polled, const SDL_Event *event)
{
    TernWindowEvent out = {0};
    switch (event->type) {
    case SDL_QUIT:
        tern_array_push(&polled->pending, (TernWindowEvent){.kind = TERN_WINDOW_QUIT});
        break;
    case SDL_WINDOWEVENT:
        translate_window(&event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        out.kind = event->type == SDL_KEYDOWN ? TERN_WINDOW_KEY_DOWN : TERN_WINDOW_KEY_UP;
        out.code = (int)event->key.keysym.scancode;
        out.repeat = event->key.repeat != 0;
        deliver(event->key.windowID, out);
        break;
    case SDL_TEXTINPUT:
        out.kind = TERN_WINDOW_TEXT;
        SDL_utf8strlcpy(out.text, event->text.text, sizeof out.text);
        deliver(event->text.windowID, out);
        break;
    case SDL_TEXTEDITING:
        out.kind = TERN_WINDOW_COMPOSING;
        SDL_utf8strlcpy(out.text, event->edit.text, sizeof out.text);
        deliver(event->edit.windowID, out);
        break;
    case SDL_KEYMAPCHANGED:
        tern_array_push(&polled->pending, (TernWindowEvent){.kind = TERN_WINDOW_LAYOUT_CHANGED});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        out.kind = event->type == SDL_MOUSEBUTTONDOWN ? TERN_WINDOW_BUTTON_DOWN : TERN_WINDOW_BUTTON_UP;
        out.code = event->button.button;
        out.position = (TernVec2){(float)event->button.x, (float)event->button.y};
        deliver(event->button.windowID, out);
        break;
    case SDL_MOUSEMOTION:
        out.kind = TERN_WINDOW_MOUSE_MOTION;
        out.position = (TernVec2){(float)event->motion.x, (float)event->motion.y};
        out.delta = (TernVec2){(float)event->motion.xrel, (float)event->motion.yrel};
        deliver(event->motion.windowID, out);
        break;
    case SDL_MOUSEWHEEL:
        out.kind = TERN_WINDOW_MOUSE_WHEEL;
        out.delta = (TernVec2){event->wheel.preciseX, event->wheel.preciseY};
        deliver(event->wheel.windowID, out);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        translate_drop(polled, &event->drop);
        break;
    default:
        break;
    }
}

static void release_all(TernWindow *window)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        if (window->keys[key]) {
            window->keys[key] = false;
            tern_array_push(&window->events, (TernWindowEvent){.kind = TERN_WINDOW_KEY_UP, .code = key});
        }
    }
    for (int button = 0; button < BUTTON_COUNT; button++) {
        if (window->buttons[button]) {
            window->buttons[button] = false;
            const TernWindowEvent up = {.kind = TERN_WINDOW_BUTTON_UP, .code = button, .position = window->mouse};
            tern_array_push(&window->events, up);
        }
    }
}

/// Returns whether the event is news: a release of something not held is none.
static bool set_held(bool *held, int count, int code, bool down)
{
    if (code <= 0 || code >= count || (!down && !held[code])) {
        return false;
    }
    held[code] = down;
    return true;
}

static void take_event(TernWindow *window, const TernWindowEvent *event)
{
    const TernWindowEventKind kind = event->kind;
    bool news = true;
    if (kind == TERN_WINDOW_KEY_DOWN || kind == TERN_WINDOW_KEY_UP) {
        news = set_held(window->keys, KEY_COUNT, event->code, kind == TERN_WINDOW_KEY_DOWN);
    } else if (kind == TERN_WINDOW_BUTTON_DOWN || kind == TERN_WINDOW_BUTTON_UP) {
        news = set_held(window->buttons, BUTTON_COUNT, event->code, kind == TERN_WINDOW_BUTTON_DOWN);
        window->mouse = event->position;
    } else if (kind == TERN_WINDOW_MOUSE_MOTION) {
        window->mouse = event->position;
    } else if (kind == TERN_WINDOW_FOCUS_LOST) {
        release_all(window);
    }
    if (news) {
        TernWindowEvent taken = *event;
        taken.path = tern_arena_text(&window->dropped, event->path);
        tern_array_push(&window->events, taken);
    }
}

void tern_window_clear_pending(TernWindow *window)
{
    for (size_t i = 0; i < window->pending.count; i++) {
        SDL_free((void *)(uintptr_t)window->pending.items[i].path);
    }
    window->pending.count = 0;
}

static bool happened(const TernWindow *window, TernWindowEventKind kind, int code)
{
    for (size_t i = 0; i < window->events.count; i++) {
        const TernWindowEvent *event = &window->events.items[i];
        if (event->kind == kind && event->code == code && !event->repeat) {
            return true;
        }
    }
    return false;
}

bool tern_window_poll(TernWindow *window)
{
    SDL_Event event;
    SDL_PumpEvents();
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_CONTROLLERAXISMOTION - 1) > 0 ||
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FINGERDOWN, SDL_LASTEVENT) > 0) {
        translate(window, &event);
    }
    tern_pads_poll(window);
    window->events.count = 0;
    tern_arena_reset(&window->dropped);
    for (size_t i = 0; i < window->pending.count; i++) {
        take_event(window, &window->pending.items[i]);
    }
    tern_window_clear_pending(window);

    // Measuring, unlike SDL's events, also notices a move to a screen of another DPI.
    const TernWindowSize size = tern_window_measure(window);
    if (memcmp(&size, &window->size, sizeof size) != 0) {
        window->size = size;
        tern_array_push(&window->events, (TernWindowEvent){.kind = TERN_WINDOW_RESIZED, .size = size});
    }

    const uint64_t time = tern_clock_ns();
    window->frame_time = window->poll_time ? (float)(time - window->poll_time) * 1e-9f : 0.0f;
    window->poll_time = time;
    return !happened(window, TERN_WINDOW_QUIT, 0);
}

void tern_window_wait(TernWindow *window, float seconds)
{
    if (window->pending.count == 0 && seconds > 0) {
        SDL_WaitEventTimeout(NULL, (int)tern_ceil(tern_min(seconds, 86400) * 1000));
    }
}

const TernWindowEvent *tern_window_events(const TernWindow *window, size_t *count)
{
    *count = window->events.count;
    return window->events.items;
}

float tern_window_frame_time(const TernWindow *window)
{
    return window->frame_time;
}

bool tern_window_key_down(const TernWindow *window, int key)
{
    return key >= 0 && key < KEY_COUNT && window->keys[key];
}

/// input.h numbers the buttons after the keys.
static int button_code(int button)
{
    return button >= KEY_COUNT && button < KEY_COUNT + 5 ? button - KEY_COUNT + 1 : button;
}

bool tern_window_button_down(const TernWindow *window, int button)
{
    button = button_code(button);
    return button >= 0 && button < BUTTON_COUNT && window->buttons[button];
}

bool tern_window_key_pressed(const TernWindow *window, int key)
{
    return happened(window, TERN_WINDOW_KEY_DOWN, key);
}

bool tern_window_button_pressed(const TernWindow *window, int button)
{
    return happened(window, TERN_WINDOW_BUTTON_DOWN, button_code(button));
}

TernVec2 tern_window_mouse_position(const TernWindow *window)
{
    return window->mouse;
}
