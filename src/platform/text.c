// Typing: the input method, the keyboard's layout and the clipboard.
#include "window.h"

void tern_window_set_text_entry(TernWindow *window, bool wanted)
{
    (void)window;
    (wanted ? SDL_StartTextInput : SDL_StopTextInput)();
}

void tern_window_set_text_cursor(TernWindow *window, TernVec2 position, float height)
{
    (void)window;
    SDL_SetTextInputRect(&(SDL_Rect){(int)position.x, (int)position.y, 1, (int)height});
}

const char *tern_window_key_label(TernWindow *window, int key)
{
    (void)window;
    const SDL_Keycode code = key > 0 && key < KEY_COUNT ? SDL_GetKeyFromScancode((SDL_Scancode)key) : 0;
    return code > ' ' && code != SDLK_DELETE && !(code & SDLK_SCANCODE_MASK) ? SDL_GetKeyName(code) : "";
}

char *tern_window_clipboard(TernWindow *window)
{
    (void)window;
    char *text = SDL_GetClipboardText();
    char *copy = tern_text_copy(text ? text : "");
    SDL_free(text);
    return copy;
}

bool tern_window_set_clipboard(TernWindow *window, const char *text)
{
    (void)window;
    return SDL_SetClipboardText(text) == 0 || tern_set_error("cannot copy to the clipboard: %s", SDL_GetError());
}
