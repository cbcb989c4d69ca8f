/// A window with an OpenGL 3.3 core context, and its keyboard, mouse and pads. Main thread only.
#ifndef TERN_PLATFORM_H
#define TERN_PLATFORM_H

#include <tern/core.h>
#include <tern/input/controls.h>

typedef struct TernWindow TernWindow;

typedef struct TernWindowDesc {
    const char *title; ///< UTF-8. Default "Tern".
    int width, height; ///< In window units, up to 16,384. Default 1280 by 720.
    bool fullscreen;   ///< Covers the desktop without changing its video mode.
    bool fixed_size;   ///< The player cannot resize it.
    bool hidden;       ///< Only the context is wanted: nothing shows, and a unit is one pixel.
    bool no_vsync;     ///< Starts with a swap interval of 0 instead of 1.
    bool debug;        ///< Asks for a debug context, whose driver explains more.
} TernWindowDesc;

typedef enum TernWindowEventKind {
    TERN_WINDOW_QUIT = 1,     ///< The player closed the window, or the process was asked to end.
    TERN_WINDOW_KEY_DOWN,     ///< `code`, `repeat`.
    TERN_WINDOW_KEY_UP,       ///< `code`. Held keys and buttons come up when the window loses focus.
    TERN_WINDOW_TEXT,         ///< `text`.
    TERN_WINDOW_BUTTON_DOWN,  ///< `code`, `position`.
    TERN_WINDOW_BUTTON_UP,    ///< `code`, `position`.
    TERN_WINDOW_MOUSE_MOTION, ///< `position`, `delta`.
    TERN_WINDOW_MOUSE_WHEEL,  ///< `delta`, in notches: x to the right, y away from the player.
    TERN_WINDOW_RESIZED,      ///< `size`. Also sent when only the size in pixels changes.
    TERN_WINDOW_FOCUS_GAINED,
    TERN_WINDOW_FOCUS_LOST,
    TERN_WINDOW_COMPOSING,      ///< `text`: the input method's unfinished text, which replaces the last such.
    TERN_WINDOW_LAYOUT_CHANGED, ///< Keys may have other labels.
    TERN_WINDOW_PAD_ADDED,      ///< `pad`.
    TERN_WINDOW_PAD_REMOVED,    ///< `pad`.
    TERN_WINDOW_PAD_CONTROL,    ///< `pad`, `code`, `value`.
    TERN_WINDOW_FILE_DROPPED,   ///< `path`. One for each file or folder that was dragged onto the window.
} TernWindowEventKind;

/// A window's inside in window units, which the mouse uses, and in pixels. Their ratio is the DPI scale.
typedef struct TernWindowSize {
    int width, height;
    int pixel_width, pixel_height;
} TernWindowSize;

typedef struct TernWindowEvent {
    TernWindowEventKind kind;
    /// A key's USB HID usage, below 512, which names its place whatever the layout (A is 4, Escape 41, Space 44); or
    /// a mouse button: 1 left, 2 middle, 3 right, 4 back, 5 forward; or a pad's TernControl.
    int code;
    int pad;     ///< Below TERN_MAX_PADS. A new pad takes the lowest number that is free.
    float value; ///< With no dead zone.
    bool repeat;
    TernVec2 position; ///< In window units from the top left.
    TernVec2 delta;
    TernWindowSize size;
    char text[32];    ///< UTF-8, ended by a zero byte.
    const char *path; ///< Absolute, and valid until the next poll.
} TernWindowEvent;

/// Whether a window would be seen. Opens none.
TERN_API bool tern_display_available(void);

/// Opens a window and makes its context current; null takes every default. With no display it warns, unless `hidden`,
/// and gives an offscreen context. Returns null and sets tern_error() on a bad size or without OpenGL 3.3.
TERN_API TernWindow *tern_window_create(const TernWindowDesc *desc);
/// Accepts null. Destroy the window's TernGfx first.
TERN_API void tern_window_destroy(TernWindow *window);
/// Whether there is no display behind the window.
TERN_API bool tern_window_is_offscreen(const TernWindow *window);

/// Gathers the events since the last poll; call it once a frame. Returns false if one of them is TERN_WINDOW_QUIT.
TERN_API bool tern_window_poll(TernWindow *window);
/// Sleeps until there may be something to poll, or for `seconds`: for a tool that draws only when something happens.
TERN_API void tern_window_wait(TernWindow *window, float seconds);
/// The last poll's events in order, valid until the next.
TERN_API const TernWindowEvent *tern_window_events(const TernWindow *window, size_t *count);
/// Seconds between the last two polls; 0 after the first.
TERN_API float tern_window_frame_time(const TernWindow *window);

/// Whether a key or button is held, as of the last poll. The TERN_KEY_ and TERN_MOUSE_ names of input.h work
/// as codes. Unknown codes are never held.
TERN_API bool tern_window_key_down(const TernWindow *window, int key);
TERN_API bool tern_window_button_down(const TernWindow *window, int button);
/// Whether it went down in the last poll, even if it came up again. Repeats do not count.
TERN_API bool tern_window_key_pressed(const TernWindow *window, int key);
TERN_API bool tern_window_button_pressed(const TernWindow *window, int button);
/// In window units from the top left; tern_gfx_window_to_logical converts it.
TERN_API TernVec2 tern_window_mouse_position(const TernWindow *window);
/// Hides the pointer and keeps it inside, so that motion has no edge. Returns false and sets tern_error() on failure.
TERN_API bool tern_window_set_mouse_captured(TernWindow *window, bool captured);
TERN_API bool tern_window_mouse_captured(const TernWindow *window);

/// Whether text is sent, and an input method may take keys. It is on in a new window.
TERN_API void tern_window_set_text_entry(TernWindow *window, bool wanted);
/// Where the text cursor is, in window units, so that an input method's list appears beside it.
TERN_API void tern_window_set_text_cursor(TernWindow *window, TernVec2 position, float height);
/// What the keyboard's layout prints on a key, in UTF-8, or "". Valid until the next call.
TERN_API const char *tern_window_key_label(TernWindow *window, int key);
/// The clipboard's text in UTF-8, or ""; free it with tern_free.
TERN_API char *tern_window_clipboard(TernWindow *window);
/// Returns false and sets tern_error() on failure.
TERN_API bool tern_window_set_clipboard(TernWindow *window, const char *text);

/// From the next poll on, this window reports the pads, beginning with those that are plugged in. One window at a time
/// may. Returns false and sets tern_error() on failure.
TERN_API bool tern_window_open_pads(TernWindow *window);
/// Null if there is no such pad. Valid until the next poll.
TERN_API const char *tern_window_pad_name(const TernWindow *window, int pad);
/// Runs the heavy and the light motor, each from 0 to 1, for up to 60 seconds; a later poll stops them. Returns false
/// and sets tern_error() if there is no such pad or it has no motors.
TERN_API bool tern_window_rumble(TernWindow *window, int pad, float low, float high, float seconds);

/// Takes the window off the desktop, or brings it back to the front. It keeps its context. A `hidden` one stays so.
TERN_API void tern_window_set_visible(TernWindow *window, bool visible);
TERN_API void tern_window_set_title(TernWindow *window, const char *title);
/// Valid until the title is set again.
TERN_API const char *tern_window_title(const TernWindow *window);
/// As of the last poll.
TERN_API TernWindowSize tern_window_size(const TernWindow *window);
/// Pixels per window unit.
TERN_API float tern_window_dpi_scale(const TernWindow *window);
/// Each of these that returns false has set tern_error(). A later poll reports the size that the desktop gave.
TERN_API bool tern_window_set_size(TernWindow *window, int width, int height);
TERN_API bool tern_window_set_fullscreen(TernWindow *window, bool fullscreen);
/// Refreshes of the screen per frame: 0 never waits, and -1 waits only for frames that are on time.
TERN_API bool tern_window_set_swap_interval(TernWindow *window, int interval);
/// For programs with several windows: graphics calls go to the window whose context is current.
TERN_API bool tern_window_make_current(TernWindow *window);
TERN_API bool tern_window_fullscreen(const TernWindow *window);
/// What the driver granted.
TERN_API int tern_window_swap_interval(const TernWindow *window);

/// Shows what was drawn. tern_gfx_present calls it.
TERN_API void tern_window_swap(TernWindow *window);

#endif
