#define _GNU_SOURCE
#include "core/crash.h"
#include "core/mutex.h"
#include "core/pool.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum {
    // Waking a sleeper costs about 30 µs, so an idle thread first waits awake for a few times that.
    SPIN_NS = 100000,
    SPINS_PER_YIELD = 64,
};

struct TernJobs {
    TernSpinLock lock; // Guards the queue, `random`, and each job's `workers` and links.
    TernJob *first, *last;
    TernRandom random;
    atomic_size_t queued;
    atomic_bool stopping;

    pthread_mutex_t sleep_lock;
    pthread_cond_t work_arrived, job_ended;
    atomic_int sleeping_workers, sleeping_waiters, started;
    TERN_ARRAY(pthread_t) threads;
};

static _Thread_local int thread_index;

static void relax(unsigned spins)
{
    if (spins % SPINS_PER_YIELD == SPINS_PER_YIELD - 1) {
        sched_yield();
    }
#if defined __x86_64__ || defined __i386__
    __builtin_ia32_pause();
#endif
}

void tern_spin_lock_contended(TernSpinLock *lock)
{
    for (unsigned spins = 0; atomic_load_explicit(&lock->held, memory_order_relaxed) ||
                             atomic_exchange_explicit(&lock->held, true, memory_order_acquire);
         spins++) {
        relax(spins);
    }
}

static void wake(TernJobs *jobs, pthread_cond_t *condition, const atomic_int *sleepers, size_t wanted)
{
    const int asleep = atomic_load(sleepers);
    if (asleep == 0) {
        return;
    }
    // Taking the lock waits out a thread that has decided to sleep and is not yet asleep.
    pthread_mutex_lock(&jobs->sleep_lock);
    pthread_mutex_unlock(&jobs->sleep_lock);
    if (wanted >= (size_t)asleep) {
        pthread_cond_broadcast(condition);
        return;
    }
    for (size_t i = 0; i < wanted; i++) {
        pthread_cond_signal(condition);
    }
}

static size_t common_divisor(size_t a, size_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

// `workers` is 1 if the submitter will work on the job itself.
static void enqueue(TernJobs *jobs, TernJob *job, size_t workers)
{
    const size_t count = job->count;
    atomic_store_explicit(&job->claimed, 0, memory_order_relaxed);
    job->workers = workers;
    job->stride = 1;
    job->offset = 0;
    job->next = NULL;
    job->queued = true;

    tern_spin_lock(&jobs->lock);
    if (jobs->random.key && count <= UINT32_MAX) {
        job->offset = tern_random_below(&jobs->random, (uint32_t)count);
        job->stride = 1 + tern_random_below(&jobs->random, (uint32_t)count);
        while (common_divisor(job->stride, count) != 1) {
            job->stride++;
        }
    }
    job->previous = jobs->last;
    *(jobs->last ? &jobs->last->next : &jobs->first) = job;
    jobs->last = job;
    atomic_fetch_add(&jobs->queued, 1);
    tern_spin_unlock(&jobs->lock);

    wake(jobs, &jobs->work_arrived, &jobs->sleeping_workers, count - workers);
    wake(jobs, &jobs->job_ended, &jobs->sleeping_waiters, SIZE_MAX);
}

void tern_jobs_submit(TernJobs *jobs, TernJob *job)
{
    enqueue(jobs, job, 0);
}

static void dequeue(TernJobs *jobs, TernJob *job)
{
    *(job->previous ? &job->previous->next : &jobs->first) = job->next;
    *(job->next ? &job->next->previous : &jobs->last) = job->previous;
    job->queued = false;
    atomic_fetch_sub(&jobs->queued, 1);
}

static TernJob *join_any(TernJobs *jobs)
{
    tern_spin_lock(&jobs->lock);
    TernJob *job = jobs->first;
    if (job && jobs->random.key) {
        for (uint32_t skip = tern_random_below(&jobs->random, (uint32_t)atomic_load(&jobs->queued)); skip && job->next;
             skip--) {
            job = job->next;
        }
    }
    // A job leaves the queue once it has a thread for each index, so that other threads reach the jobs behind it.
    if (job && ++job->workers >= job->count) {
        dequeue(jobs, job);
    }
    tern_spin_unlock(&jobs->lock);
    return job;
}

static void work_on(TernJobs *jobs, TernJob *job)
{
    for (size_t i; (i = atomic_fetch_add_explicit(&job->claimed, 1, memory_order_relaxed)) < job->count;) {
        job->run(job, job->stride == 1 && job->offset == 0 ? i : (i * job->stride + job->offset) % job->count);
    }
    tern_spin_lock(&jobs->lock);
    if (job->queued) {
        dequeue(jobs, job);
    }
    const bool last = --job->workers == 0;
    tern_spin_unlock(&jobs->lock);
    if (last) {
        job->finish(job);
        wake(jobs, &jobs->job_ended, &jobs->sleeping_waiters, SIZE_MAX);
    }
}

// A worker has no counter. Whoever waits for one job alone wants no other work.
static bool worth_waking(TernJobs *jobs, const atomic_size_t *counter, bool wants_work)
{
    return (counter ? atomic_load(counter) == 0 : atomic_load(&jobs->stopping)) ||
           (wants_work && atomic_load(&jobs->queued) > 0);
}

static void idle(TernJobs *jobs, const atomic_size_t *counter, bool wants_work)
{
    uint64_t deadline = 0;
    for (unsigned spins = 0; !worth_waking(jobs, counter, wants_work); spins++) {
        relax(spins);
        if (spins % SPINS_PER_YIELD != 0) {
            continue;
        }
        const uint64_t now = tern_clock_ns();
        deadline = deadline ? deadline : now + SPIN_NS;
        if (now >= deadline) {
            atomic_int *sleepers = counter ? &jobs->sleeping_waiters : &jobs->sleeping_workers;
            pthread_mutex_lock(&jobs->sleep_lock);
            atomic_fetch_add(sleepers, 1);
            while (!worth_waking(jobs, counter, wants_work)) {
                pthread_cond_wait(counter ? &jobs->job_ended : &jobs->work_arrived, &jobs->sleep_lock);
            }
            atomic_fetch_sub(sleepers, 1);
            pthread_mutex_unlock(&jobs->sleep_lock);
            return;
        }
    }
}

void tern_jobs_help(TernJobs *jobs, const atomic_size_t *counter)
{
    while (atomic_load(counter) != 0) {
        TernJob *job = join_any(jobs);
        if (job) {
            work_on(jobs, job);
        } else {
            idle(jobs, counter, true);
        }
    }
}

static void serve(void *user)
{
    TernJobs *jobs = user;
    thread_index = atomic_fetch_add(&jobs->started, 1) + 1;
    while (!atomic_load(&jobs->stopping)) {
        idle(jobs, NULL, true);
        TernJob *job = join_any(jobs);
        if (job) {
            work_on(jobs, job);
        }
    }
}

static void *work(void *user)
{
    tern_call_with_signal_stack(serve, user);
    return NULL;
}

static int usable_cores(void)
{
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return CPU_COUNT(&cores);
    }
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

TernJobs *tern_jobs_create(int threads)
{
    TERN_ASSERT(threads >= 0 && threads <= TERN_MAX_THREADS, "a pool has 1 to %d threads, or 0 for one on each core",
                TERN_MAX_THREADS);
    const int wanted = threads ? threads : usable_cores();
    TernJobs *jobs = TERN_NEW(TernJobs);
    pthread_mutex_init(&jobs->sleep_lock, NULL);
    pthread_cond_init(&jobs->work_arrived, NULL);
    pthread_cond_init(&jobs->job_ended, NULL);
    for (int i = 1; i < TERN_MIN(wanted, TERN_MAX_THREADS); i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, work, jobs) != 0) {
            tern_log(TERN_LOG_WARNING, "the system gave only %d of %d threads", i, wanted);
            break;
        }
        tern_array_push(&jobs->threads, thread);
    }
    return jobs;
}

void tern_jobs_destroy(TernJobs *jobs)
{
    if (!jobs) {
        return;
    }
    atomic_store(&jobs->stopping, true);
    wake(jobs, &jobs->work_arrived, &jobs->sleeping_workers, SIZE_MAX);
    for (size_t i = 0; i < jobs->threads.count; i++) {
        pthread_join(jobs->threads.items[i], NULL);
    }
    tern_array_free(&jobs->threads);
    pthread_cond_destroy(&jobs->job_ended);
    pthread_cond_destroy(&jobs->work_arrived);
    pthread_mutex_destroy(&jobs->sleep_lock);
    tern_free(jobs);
}

int tern_jobs_thread_count(const TernJobs *jobs)
{
    return (int)jobs->threads.count + 1;
}

void tern_jobs_shuffle(TernJobs *jobs, uint64_t seed)
{
    tern_spin_lock(&jobs->lock);
    jobs->random = (TernRandom){.key = seed};
    tern_spin_unlock(&jobs->lock);
}

int tern_jobs_thread_index(void)
{
    return thread_index;
}

typedef struct Loop {
    TernJob job;
    TernSliceFunction *function;
    void *user;
    size_t count, grain;
    atomic_size_t running;
} Loop;

static void run_slice(TernJob *job, size_t index)
{
    const Loop *loop = (const Loop *)job;
    const size_t begin = index * loop->grain;
    loop->function(loop->user, (TernSlice){index, begin, begin + TERN_MIN(loop->grain, loop->count - begin)});
}

static void end_loop(TernJob *job)
{
    atomic_store(&((Loop *)job)->running, 0);
}

void tern_jobs_for(TernJobs *jobs, size_t count, size_t grain, TernSliceFunction *function, void *user)
{
    TERN_ASSERT(grain > 0, "a parallel loop needs a grain of at least 1");
    Loop loop = {
        .job = {.run = run_slice, .finish = end_loop, .count = count / grain + (count % grain != 0)},
        .function = function,
        .user = user,
        .count = count,
        .grain = grain,
        .running = 1,
    };
    if (!jobs || loop.job.count <= 1) {
        for (size_t i = 0; i < loop.job.count; i++) {
            run_slice(&loop.job, i);
        }
        return;
    }
    // Taking on other jobs here could bury this loop's end under one that runs far longer.
    enqueue(jobs, &loop.job, 1);
    work_on(jobs, &loop.job);
    idle(jobs, &loop.running, false);
}
