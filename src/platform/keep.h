// One window for several apps in a row, so that reloading a game's code neither moves it nor takes the focus.
#ifndef TERN_PLATFORM_KEEP_H
#define TERN_PLATFORM_KEEP_H

#include <tern/core/base.h>

// While true, an app that ends leaves its window open for the next. False closes one that waits. Main thread only.
TERN_API void tern_platform_keep_window(bool keep);

#endif
