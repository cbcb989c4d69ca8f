// The window and its GL context.
#include "window.h"
#include "context.h"

#include <string.h>

enum {
    MAX_WINDOW_SIZE = 16384
};

static bool driver_is_offscreen(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return !driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
}

bool tern_video_start(void)
{
#ifdef __linux__
    // Wayland cannot work without one of these, and trying it prints an error of libwayland's own.
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("WAYLAND_SOCKET")) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,KMSDRM,offscreen", SDL_HINT_DEFAULT);
    }
#endif
    SDL_SetHintWithPriority("SDL_WINDOWS_DPI_SCALING", "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    // A closed window reports that itself; SDL's extra quit event would say it twice.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 || tern_set_error("cannot start video: %s", SDL_GetError());
}

void tern_video_stop(void)
{
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(0)) {
        SDL_Quit();
    }
}

bool tern_display_available(void)
{
    if (!tern_video_start()) {
        return false;
    }
    const bool available = !driver_is_offscreen();
    tern_video_stop();
    return available;
}

static bool check_size(int width, int height)
{
    return (width > 0 && height > 0 && width <= MAX_WINDOW_SIZE && height <= MAX_WINDOW_SIZE) ||
           tern_set_error("a window cannot be %d by %d: each side must be from 1 to %d", width, height,
                          MAX_WINDOW_SIZE);
}

static SDL_GLContext try_context(const TernWindow *window, bool reports_resets)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, window->debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION,
                        reports_resets ? SDL_GL_CONTEXT_RESET_LOSE_CONTEXT : SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    return SDL_GL_CreateContext(window->sdl);
}

bool tern_window_recreate_context(TernWindow *window)
{
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    window->context = try_context(window, true);
    if (!window->context) {
        window->context = try_context(window, false);
    }
    if (!window->context) {
        return tern_set_error("cannot create an OpenGL 3.3 core context: %s", SDL_GetError());
    }
    if (!tern_window_set_swap_interval(window, window->swap_interval)) {
        window->swap_interval = SDL_GL_GetSwapInterval();
    }
    return true;
}

static bool open_window(TernWindow *window, const TernWindowDesc *desc, int width, int height)
{
    // The device draws into its own back buffer, so the window needs neither depth nor samples.
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    Uint32 flags = SDL_WINDOW_OPENGL;
    flags |= desc->fixed_size ? 0 : SDL_WINDOW_RESIZABLE;
    // A screenshot's size must not depend on the desktop that happens to be there.
    flags |= desc->hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_ALLOW_HIGHDPI;
    flags |= desc->fullscreen && !window->offscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    window->sdl = SDL_CreateWindow(desc->title ? desc->title : "Tern", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   width, height, flags);
    if (!window->sdl) {
        return tern_set_error("cannot open an OpenGL window with the %s video driver: %s", SDL_GetCurrentVideoDriver(),
                              SDL_GetError());
    }
    SDL_SetWindowData(window->sdl, WINDOW_DATA, window);
    window->size = tern_window_measure(window);
    return tern_window_recreate_context(window);
}

TernWindow *tern_window_create(const TernWindowDesc *desc)
{
    const TernWindowDesc given = desc ? *desc : (TernWindowDesc){0};
    const int width = given.width ? given.width : 1280, height = given.height ? given.height : 720;
    if (!check_size(width, height) || !tern_video_start()) {
        return NULL;
    }
    TernWindow *window = TERN_NEW(TernWindow);
    window->offscreen = driver_is_offscreen();
    window->hidden = given.hidden;
    window->debug = given.debug;
    window->swap_interval = given.no_vsync ? 0 : 1;
    if (!open_window(window, &given, width, height)) {
        tern_window_destroy(window);
        return NULL;
    }
    if (window->offscreen && !given.hidden) {
        tern_log(TERN_LOG_WARNING, "there is no display, so \"%s\" draws offscreen", tern_window_title(window));
    }
    return window;
}

void tern_window_destroy(TernWindow *window)
{
    if (!window) {
        return;
    }
    if (window->captured) {
        tern_window_set_mouse_captured(window, false);
    }
    tern_pads_close(window);
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->sdl) {
        SDL_DestroyWindow(window->sdl);
    }
    tern_window_clear_pending(window);
    tern_video_stop();
    tern_arena_free(&window->dropped);
    tern_array_free(&window->pending);
    tern_array_free(&window->events);
    tern_free(window);
}

bool tern_window_is_offscreen(const TernWindow *window)
{
    return window->offscreen;
}

TernWindowSize tern_window_measure(const TernWindow *window)
{
    TernWindowSize size;
    SDL_GetWindowSize(window->sdl, &size.width, &size.height);
    SDL_GL_GetDrawableSize(window->sdl, &size.pixel_width, &size.pixel_height);
    // Some desktops give a minimised window no size.
    const bool empty = size.width < 1 || size.height < 1 || size.pixel_width < 1 || size.pixel_height < 1;
    return empty ? window->size : size;
}

TernWindowSize tern_window_size(const TernWindow *window)
{
    return window->size;
}

float tern_window_dpi_scale(const TernWindow *window)
{
    return (float)window->size.pixel_height / (float)window->size.height;
}

bool tern_window_set_size(TernWindow *window, int width, int height)
{
    if (!check_size(width, height)) {
        return false;
    }
    SDL_SetWindowSize(window->sdl, width, height);
    return true;
}

void tern_window_set_visible(TernWindow *window, bool visible)
{
    if (window->hidden) {
        return;
    }
    window->withdrawn = !visible;
    if (visible) {
        SDL_ShowWindow(window->sdl);
        SDL_RaiseWindow(window->sdl);
    } else {
        SDL_HideWindow(window->sdl);
    }
}

void tern_window_set_title(TernWindow *window, const char *title)
{
    SDL_SetWindowTitle(window->sdl, title);
}

const char *tern_window_title(const TernWindow *window)
{
    return SDL_GetWindowTitle(window->sdl);
}

bool tern_window_set_fullscreen(TernWindow *window, bool fullscreen)
{
    if (window->offscreen) {
        return !fullscreen || tern_set_error("cannot go full screen: there is no display");
    }
    return SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0 ||
           tern_set_error("cannot change full screen: %s", SDL_GetError());
}

bool tern_window_fullscreen(const TernWindow *window)
{
    return (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN) != 0;
}

bool tern_window_make_current(TernWindow *window)
{
    return (window->context && SDL_GL_MakeCurrent(window->sdl, window->context) == 0) ||
           tern_set_error("cannot make the window's context current: %s", SDL_GetError());
}

bool tern_window_set_swap_interval(TernWindow *window, int interval)
{
    if (interval < -1) {
        return tern_set_error("%d is no swap interval: give -1, 0 or a number of refreshes", interval);
    }
    if (!tern_window_make_current(window)) {
        return false;
    }
    // Only the answer counts: a driver's own settings may overrule a request that it accepted.
    const bool accepted = SDL_GL_SetSwapInterval(interval) == 0;
    window->swap_interval = SDL_GL_GetSwapInterval();
    return window->swap_interval == interval ||
           tern_set_error("the driver refuses a swap interval of %d and keeps %d: %s", interval, window->swap_interval,
                          accepted ? "its own settings decide" : SDL_GetError());
}

int tern_window_swap_interval(const TernWindow *window)
{
    return window->swap_interval;
}

void tern_window_swap(TernWindow *window)
{
    // On Wayland, swapping a hidden window waits for a frame that never comes.
    if (window->context && !window->hidden && !window->withdrawn) {
        SDL_GL_SwapWindow(window->sdl);
    }
}

bool tern_window_set_mouse_captured(TernWindow *window, bool captured)
{
    if (!window->offscreen && SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE) != 0) {
        return tern_set_error("cannot capture the mouse: %s", SDL_GetError());
    }
    window->captured = captured;
    return true;
}

bool tern_window_mouse_captured(const TernWindow *window)
{
    return window->captured;
}
