// What the graphics device asks of a window after a driver reset.
#ifndef TERN_PLATFORM_CONTEXT_H
#define TERN_PLATFORM_CONTEXT_H

#include <tern/platform.h>

// Replaces the context with an empty one. Returns false and sets tern_error() if the driver gives none.
TERN_API bool tern_window_recreate_context(TernWindow *window);

#endif
