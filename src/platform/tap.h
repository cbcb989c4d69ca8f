// Lets a tool see the keyboard and the mouse before the game does.
#ifndef TERN_PLATFORM_TAP_H
#define TERN_PLATFORM_TAP_H

#include <tern/input/devices.h>

// `take` gets each TernControlEvent and TernTextEvent of the window. One for which it returns true is not sent.
TERN_RESOURCE(TernInputTap, presentation, opaque(struct InputTap *, tap));

typedef struct InputTap {
    bool (*take)(void *user, TernValue event);
    void *user;
} InputTap;

#endif
