#ifndef TERN_PLATFORM_WINDOW_H
#define TERN_PLATFORM_WINDOW_H

#include <SDL.h>
#include <tern/platform.h>

/// The name under which an SDL window points back to ours.
#define WINDOW_DATA "tern"

enum {
    KEY_COUNT = 512,
    BUTTON_COUNT = 32,
};

typedef TERN_ARRAY(TernWindowEvent) WindowEvents;

struct TernWindow {
    SDL_Window *sdl;
    SDL_GLContext context;
    bool offscreen, hidden, debug, captured, withdrawn;
    int swap_interval;
    TernWindowSize size;

    /// SDL has one queue, so any window's poll fills every window's `pending`.
    WindowEvents pending, events;
    TernArena dropped; // The paths of `events`. Those of `pending` are still SDL's.
    bool keys[KEY_COUNT], buttons[BUTTON_COUNT];
    TernVec2 mouse;
    SDL_GameController *pads[TERN_MAX_PADS];
    bool reports_pads;
    uint64_t poll_time;
    float frame_time;
};

TernWindowSize tern_window_measure(const TernWindow *window);
void tern_window_clear_pending(TernWindow *window);

// Takes the pads' events out of SDL's queue, where other windows' polls leave them.
void tern_pads_poll(TernWindow *window);
void tern_pads_close(TernWindow *window);
SDL_GameControllerType tern_pads_type(const TernWindow *window, int pad);

// Counted: the connection to the display lasts until each start that succeeded has had its stop.
bool tern_video_start(void);
void tern_video_stop(void);

#endif
