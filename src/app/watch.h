// Timing every system of a running app, for a tool.
#ifndef TERN_APP_WATCH_H
#define TERN_APP_WATCH_H

#include <tern/app/loop.h>

// Times are nanoseconds. Thread 0 drives the app.
typedef void SpanVisitor(void *user, const char *name, int thread, uint64_t start, uint64_t end);

// Both are for use between frames.
TERN_API void tern_app_watch(TernApp *app, bool watching);
// Visits what has run since the last call, thread by thread.
TERN_API void tern_app_take_spans(TernApp *app, SpanVisitor *visit, void *user);

#endif
