// Tasks, each on a thread of its own.
#include "core/crash.h"
#include "core/mutex.h"

#include <pthread.h>
#include <stdatomic.h>
#include <tern/core.h>

struct TernTask {
    void (*function)(void *user);
    void *user;
    pthread_t thread;
    bool threaded;
    atomic_bool done;
};

static void *run_task(void *user)
{
    TernTask *task = user;
    tern_call_with_signal_stack(task->function, task->user);
    atomic_store(&task->done, true);
    return NULL;
}

TernTask *tern_task_try_start(void (*function)(void *user), void *user)
{
    TernTask *task = TERN_NEW(TernTask);
    task->function = function;
    task->user = user;
    task->threaded = pthread_create(&task->thread, NULL, run_task, task) == 0;
    if (!task->threaded) {
        tern_free(task);
        return NULL;
    }
    return task;
}

TernTask *tern_task_start(void (*function)(void *user), void *user)
{
    TernTask *task = tern_task_try_start(function, user);
    if (!task) {
        function(user);
        task = TERN_NEW(TernTask);
        atomic_store(&task->done, true);
    }
    return task;
}

bool tern_task_done(const TernTask *task)
{
    return atomic_load(&task->done);
}

void tern_task_finish(TernTask *task)
{
    if (task && task->threaded) {
        pthread_join(task->thread, NULL);
    }
    tern_free(task);
}
