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

#endif
