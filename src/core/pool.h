// The job pool's own interface, for the scheduler: jobs that run while their submitter goes on.
#ifndef TERN_CORE_POOL_H
#define TERN_CORE_POOL_H

#include <stdatomic.h>
#include <tern/core.h>

typedef struct TernJob TernJob;

// The submitter owns the memory and fills in the first three fields.
struct TernJob {
    void (*run)(TernJob *job, size_t index); // Once for each index below `count`, on any thread.
    void (*finish)(TernJob *job);            // Once, after all of those. The pool does not touch the job again.
    size_t count;                            // At least 1.

    atomic_size_t claimed;
    size_t workers, stride, offset;
    TernJob *previous, *next;
    bool queued;
};

void tern_jobs_submit(TernJobs *jobs, TernJob *job);
// Runs any jobs until `counter`, which some job's `finish` lowers, is zero.
void tern_jobs_help(TernJobs *jobs, const atomic_size_t *counter);
// With a seed other than zero, jobs and their indices are taken in a random order.
void tern_jobs_shuffle(TernJobs *jobs, uint64_t seed);
// From 1 on a pool's own threads, 0 on any other.
int tern_jobs_thread_index(void);

void tern_sleep_ns(uint64_t nanoseconds);

static inline bool tern_has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

// For sections of a few instructions, where sleeping would cost a thousand times more than waiting.
typedef struct TernSpinLock {
    atomic_bool held;
} TernSpinLock;

void tern_spin_lock_contended(TernSpinLock *lock);

static inline void tern_spin_lock(TernSpinLock *lock)
{
    if (atomic_exchange_explicit(&lock->held, true, memory_order_acquire)) {
        tern_spin_lock_contended(lock);
    }
}

static inline void tern_spin_unlock(TernSpinLock *lock)
{
    atomic_store_explicit(&lock->held, false, memory_order_release);
}

#endif
