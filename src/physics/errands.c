// Runs the solver's jobs on the app's pool.
#include "ecs/store.h"
#include "physics/mirror.h"

enum {
    MOST_ERRANDS = 1024 // In one step. The stepping thread runs any more itself.
};

typedef struct Errand {
    TernJob job;
    void (*work)(void *argument);
    void *argument;
    atomic_size_t *unfinished;
} Errand;

typedef struct Errands {
    TernJobs *jobs;
    atomic_size_t taken, unfinished;
    Errand all[MOST_ERRANDS];
} Errands;

static void run(TernJob *job, size_t index)
{
    (void)index;
    const Errand *errand = (const Errand *)job;
    errand->work(errand->argument);
}

static void finish(TernJob *job)
{
    atomic_fetch_sub(((Errand *)job)->unfinished, 1);
}

bool tern_errands_submit(void *physics, void (*work)(void *argument), void *argument)
{
    Errands *errands = ((Physics *)physics)->errands;
    const size_t index = atomic_fetch_add(&errands->taken, 1);
    if (index >= MOST_ERRANDS) {
        return false;
    }
    Errand *errand = &errands->all[index];
    *errand = (Errand){{.run = run, .finish = finish, .count = 1}, work, argument, &errands->unfinished};
    atomic_fetch_add(&errands->unfinished, 1);
    tern_jobs_submit(errands->jobs, &errand->job);
    return true;
}

bool tern_errands_step(Physics *physics, const TernWorld *world, SolverStep step, bool parallel)
{
    TernJobs *jobs = world->store->jobs;
    step.threads = parallel && jobs ? (uint32_t)tern_jobs_thread_count(jobs) : 1;
    if (step.threads == 1) {
        return tern_solver_step(physics->solver, &step);
    }
    Errands *errands = physics->errands = physics->errands ? physics->errands : TERN_NEW(Errands);
    errands->jobs = jobs;
    atomic_store(&errands->taken, 0);
    const bool fits = tern_solver_step(physics->solver, &step);
    tern_jobs_help(jobs, &errands->unfinished);
    return fits;
}
