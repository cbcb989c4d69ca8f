// A lock that sleeps, for work too long to spin on.
#ifndef TERN_CORE_MUTEX_H
#define TERN_CORE_MUTEX_H

#include <pthread.h>
#include <tern/core.h>

typedef struct TernMutex {
    pthread_mutex_t system;
} TernMutex;

TERN_INLINE void tern_mutex_init(TernMutex *mutex)
{
    pthread_mutex_init(&mutex->system, NULL);
}

TERN_INLINE void tern_mutex_free(TernMutex *mutex)
{
    pthread_mutex_destroy(&mutex->system);
}

TERN_INLINE void tern_mutex_lock(TernMutex *mutex)
{
    pthread_mutex_lock(&mutex->system);
}

TERN_INLINE void tern_mutex_unlock(TernMutex *mutex)
{
    pthread_mutex_unlock(&mutex->system);
}

typedef struct TernCondition {
    pthread_cond_t system;
} TernCondition;

TERN_INLINE void tern_condition_init(TernCondition *condition)
{
    pthread_cond_init(&condition->system, NULL);
}

TERN_INLINE void tern_condition_free(TernCondition *condition)
{
    pthread_cond_destroy(&condition->system);
}

// Gives up the mutex while it sleeps. It may wake for no reason.
TERN_INLINE void tern_condition_wait(TernCondition *condition, TernMutex *mutex)
{
    pthread_cond_wait(&condition->system, &mutex->system);
}

TERN_INLINE void tern_condition_wake_all(TernCondition *condition)
{
    pthread_cond_broadcast(&condition->system);
}

// As tern_task_start, for a function that waits for others: null where no thread can be had. Exported for
// tern::video.
TERN_API TernTask *tern_task_try_start(void (*function)(void *user), void *user);

#endif
