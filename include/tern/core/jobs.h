/// A pool of worker threads for short jobs, and tasks for long ones.
#ifndef TERN_CORE_JOBS_H
#define TERN_CORE_JOBS_H

#include <tern/core/base.h>

typedef struct TernJobs TernJobs;

enum {
    TERN_MAX_THREADS = 256
};

/// Items `begin` up to, but not including, `end`.
typedef struct TernSlice {
    size_t index; ///< Which slice this is, from 0.
    size_t begin, end;
} TernSlice;

typedef void TernSliceFunction(void *user, TernSlice slice);

/// A pool of `threads`, counting the caller's; 0 is one for each core that the process may use. Never null.
TERN_API TernJobs *tern_jobs_create(int threads);
/// No work may be under way. Accepts null.
TERN_API void tern_jobs_destroy(TernJobs *jobs);
TERN_API int tern_jobs_thread_count(const TernJobs *jobs);

/// Cuts `count` items into slices of `grain` (at least 1), calls `function` once for each on any thread, and returns
/// when all have ended. The cut never depends on the pool, so results kept per slice and merged in order are the same
/// on any number of threads. Any thread may call it, also from inside a slice. A null pool runs the slices in order.
TERN_API void tern_jobs_for(TernJobs *jobs, size_t count, size_t grain, TernSliceFunction *function, void *user);

/// Long work, such as loading, on a thread of its own, so that it never holds up a frame.
typedef struct TernTask TernTask;

/// Never null: where no thread can be had, the function has run by the time this returns.
TERN_API TernTask *tern_task_start(void (*function)(void *user), void *user);
/// Never waits. The answer depends on timing, so it must decide nothing in a tick.
TERN_API bool tern_task_done(const TernTask *task);
/// Waits for the task and frees it. Accepts null.
TERN_API void tern_task_finish(TernTask *task);

#endif
