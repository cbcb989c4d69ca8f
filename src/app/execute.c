// Runs a program. The calling thread walks each step in serial order, runs what is cheap on the spot, and hands over
// only what measurement says is worth another thread. Timing thus chooses where a system runs, and never what it sees.
#include "app/app.h"

enum {
    HEAVY_NS = 3000,         // A system that is worth handing over.
    SPLIT_NS = 15000,        // One that is worth splitting.
    WORTH_WAKING_NS = 30000, // A step whose heavy systems are worth waking a thread for.
    MEASURE_EVERY = 1024,
    SLOW_RUNS = 3,
};

static bool is_shuffled(const TernApp *app)
{
    return app->desc.shuffle || app->desc.check;
}

bool tern_explain_missing(const TernApp *app, const Runner *runner)
{
    if (app->left_out && runner->view.author.domain == PRESENTATION && (runner->missing->flags & OUTSIDE_SIMULATION)) {
        return false;
    }
    tern_set_error("system %s needs the resource %s, and there is none; set it before the app starts or in a startup "
                   "system, or take it with optional_res",
                   runner->name, runner->missing->name);
    return true;
}

static inline bool is_ready(TernApp *app, Runner *runner)
{
    if (TERN_UNLIKELY(!tern_runner_ready(runner))) {
        return tern_explain_missing(app, runner) && tern_app_fail(app, STATUS_FAILED, tern_error());
    }
    return true;
}

static void note_answer(Runner *runner, bool answer)
{
    if (runner->store->checking && runner->view.author.domain == SIMULATION) {
        tern_array_push(&runner->fingerprints, (Fingerprint){NULL, "its answer", answer});
    }
}

static bool passes(TernApp *app, const Guard *guard)
{
    if (!is_ready(app, guard->runner)) {
        return false;
    }
    const bool answer = tern_runner_run(guard->runner);
    note_answer(guard->runner, answer);
    return answer == guard->wanted;
}

static bool may_run(TernApp *app, const System *system)
{
    if (app->store->muted && system->domain == PRESENTATION) {
        return false;
    }
    for (size_t i = 0; !system->decides && i < system->ties.count; i++) {
        const Pipeline *pipeline = system->ties.items[i].pipeline;
        if (pipeline->cancellable[system->ties.items[i].slot] && pipeline->decider &&
            pipeline->decider->phase == system->phase && pipeline->cancelled) {
            return false;
        }
    }
    for (size_t i = 0; i < system->guards.count; i++) {
        if (!passes(app, &system->guards.items[i])) {
            return false;
        }
    }
    return is_ready(app, system->runner);
}

static void account(Node *node, uint64_t start)
{
    const uint64_t end = tern_clock_ns();
    atomic_fetch_add_explicit(&node->cost, end - start, memory_order_relaxed);
    if (node->trace_name) {
        tern_trace_span(node->step->app->trace, node->trace_name, start, end);
    }
}

static void run_slice(void *user, TernSlice slice)
{
    Node *node = user;
    const uint64_t start = tern_clock_ns();
    tern_runner_run_slice(node->system->runner, slice.index);
    account(node, start);
}

static void run_node(Node *node, bool timed, bool may_split)
{
    TernApp *app = node->step->app;
    const System *system = node->system;
    if (!system) {
        return;
    }
    bool answer = false;
    if (may_run(app, system)) {
        Runner *runner = system->runner;
        const bool split = may_split && runner->splits &&
                           (is_shuffled(app) || atomic_load_explicit(&node->cost, memory_order_relaxed) > SPLIT_NS);
        if (timed) {
            atomic_store_explicit(&node->cost, 0, memory_order_relaxed);
        }
        if (split) {
            tern_runner_begin(runner);
            tern_jobs_for(app->jobs, runner->slices, 1, run_slice, node);
            answer = tern_runner_end(runner);
        } else {
            const uint64_t start = timed ? tern_clock_ns() : 0;
            answer = tern_runner_run(runner);
            if (timed) {
                account(node, start);
            }
        }
    } else if (timed) {
        // What it will cost when it next runs is unknown, but a system that rarely does must not stay heavy for ever.
        atomic_store_explicit(&node->cost, atomic_load_explicit(&node->cost, memory_order_relaxed) / 2,
                              memory_order_relaxed);
    }
    if (system->decides) {
        system->decides->cancelled = !answer;
        note_answer(system->runner, answer);
    }
}

// The batches are copied side by side, each only as far as its parameters go, since every lane is on another page.
static void bind_calls(Step *step, const Store *store)
{
    char *next = step->batches.items;
    for (size_t i = 0; i < step->node_count; i++) {
        Runner *runner = step->nodes[i].direct;
        step->calls[i] = (Call){0};
        if (runner && runner->bare && !runner->query && tern_runner_ready(runner)) {
            const size_t size = offsetof(TernBatch, data) + runner->params.count * sizeof(void *);
            step->calls[i] = (Call){runner->run, memcpy(next, &runner->lanes[0]->cursor.batch, size)};
            next += size;
        }
    }
    step->calls_bound = store->resource_version;
}

static void run_serially(TernApp *app, Step *step)
{
    const bool plain = !app->store->checking && !app->trace;
    if (step->calls_bound != app->store->resource_version) {
        bind_calls(step, app->store);
    }
    const Call *calls = step->calls;
    for (size_t i = 0, count = step->node_count; i < count; i++) {
        Node *node = &step->nodes[i];
        if (plain && calls[i].run) {
            calls[i].run(calls[i].batch);
        } else if (TERN_UNLIKELY(!node->direct || !plain)) {
            run_node(node, app->trace != NULL, false);
        } else if (is_ready(app, node->direct)) {
            tern_runner_run(node->direct);
        }
    }
}

static void run_job(TernJob *job, size_t index)
{
    (void)index;
    run_node((Node *)job, true, true);
}

static void end_job(TernJob *job);

static void submit(Node *node)
{
    node->job.run = run_job;
    node->job.finish = end_job;
    node->job.count = 1;
    tern_jobs_submit(node->step->app->jobs, &node->job);
}

static void end_job(TernJob *job)
{
    Node *node = (Node *)job, *ready = NULL;
    Step *step = node->step;
    tern_spin_lock(&step->lock);
    for (uint32_t i = node->after_count; i-- > 0;) {
        Node *next = &step->nodes[node->after[i]];
        if (next->waiting && --next->waiting == 0) {
            next->next_ready = ready;
            ready = next;
        }
    }
    atomic_store(&node->busy, 0);
    tern_spin_unlock(&step->lock);
    while (ready) {
        Node *next = ready;
        ready = next->next_ready;
        submit(next);
    }
    atomic_fetch_sub(&step->outstanding, 1);
}

static uint32_t busy_before(const Step *step, const Node *node)
{
    uint32_t busy = 0;
    for (uint32_t i = 0; i < node->before_count; i++) {
        busy += atomic_load(&step->nodes[node->before[i]].busy) != 0;
    }
    return busy;
}

static void hand_over(Step *step, Node *node)
{
    atomic_store(&node->busy, 1);
    atomic_fetch_add(&step->outstanding, 1);
    tern_spin_lock(&step->lock);
    const uint32_t waiting = node->waiting = busy_before(step, node);
    tern_spin_unlock(&step->lock);
    if (waiting == 0) {
        submit(node);
    }
}

static void run_in_parallel(TernApp *app, Step *step)
{
    for (Node *node = step->nodes, *end = node + step->node_count; node != end; node++) {
        for (uint32_t i = 0; node->pinned && i < node->before_count; i++) {
            tern_jobs_help(app->jobs, &step->nodes[node->before[i]].busy);
        }
        if (!node->pinned && ((node->heavy && step->any_heavy) || is_shuffled(app) || busy_before(step, node))) {
            hand_over(step, node);
        } else {
            run_node(node, step->measuring || node->heavy || app->trace, false);
        }
    }
    tern_jobs_help(app->jobs, &step->outstanding);
}

static void weigh(Step *step)
{
    uint64_t total = 0;
    size_t count = 0;
    bool splits = false;
    for (Node *node = step->nodes, *end = node + step->node_count; node != end; node++) {
        const uint64_t cost = atomic_load_explicit(&node->cost, memory_order_relaxed);
        node->heavy = cost > HEAVY_NS;
        total += node->heavy ? cost : 0;
        count += node->heavy;
        splits |= cost > SPLIT_NS && node->system->runner->splits;
    }
    step->any_heavy = total > WORTH_WAKING_NS && (count > 1 || splits);
}

static void run_measured(TernApp *app, Step *step)
{
    const uint64_t start = tern_clock_ns();
    if (step->any_heavy || step->measuring || app->trace) {
        run_in_parallel(app, step);
        weigh(step);
    } else {
        run_serially(app, step);
    }
    // Timing each cheap system would cost more than running it, so that waits until the step as a whole slows down.
    const uint64_t took = tern_clock_ns() - start;
    if (step->measuring) {
        step->measuring = false;
        step->usual_ns = 0;
        step->runs = 0;
        step->slow_runs = 0;
        return;
    }
    step->usual_ns = step->usual_ns ? TERN_MIN(step->usual_ns, took) : took;
    step->runs++;
    // A cold cache or an interruption slows one run. Work that has grown slows every one, and cannot wait.
    step->slow_runs = took > 2 * step->usual_ns + WORTH_WAKING_NS ? step->slow_runs + 1 : 0;
    step->measuring = step->slow_runs >= SLOW_RUNS || step->runs >= MEASURE_EVERY;
}

static void run_step(TernApp *app, Step *step, const uint64_t *salts)
{
    Store *store = app->store;
    tern_group_open(store, &step->group, salts);
    app->acting = step->owner;
    const TernWorld host = store->host;
    if (!step->exclusive) {
        store->host = (TernWorld){.shortcuts = tern_no_shortcuts(),
                                  .store = store,
                                  .mode = VIEW_FROZEN,
                                  .restricted = true,
                                  .sees_presentation = true};
    }
    if (is_shuffled(app)) {
        run_in_parallel(app, step);
    } else if (step->exclusive || tern_jobs_thread_count(app->jobs) == 1) {
        run_serially(app, step);
    } else {
        run_measured(app, step);
    }
    // A system that runs alone may have moved what the host's shortcuts point at.
    if (!step->exclusive) {
        store->host = host;
    }
    if (store->checking) {
        tern_check_collect(app, &step->group);
    }
    const uint64_t start = app->trace ? tern_clock_ns() : 0;
    tern_group_close(store, &step->group);
    app->acting = NULL;
    if (app->trace && step->group.deferring.count) {
        tern_trace_span(app->trace, "(commands)", start, tern_clock_ns());
    }
}

// A pipeline of the loop's own that was not cancelled this round, or null.
static const Pipeline *still_running(const Program *body)
{
    for (size_t i = 0; i < body->count; i++) {
        for (size_t k = 0; k < body->items[i].node_count; k++) {
            const System *system = body->items[i].nodes[k].system;
            if (system && system->decides && !system->decides->cancelled) {
                return system->decides;
            }
        }
    }
    return NULL;
}

static void run_loop(TernApp *app, Step *step, const uint64_t *salts)
{
    Loop *loop = step->loop;
    if (loop->guard.runner) {
        tern_group_open(app->store, &step->group, salts);
        const bool enters = passes(app, &loop->guard);
        if (app->store->checking) {
            tern_check_collect(app, &step->group);
        }
        if (!enters) {
            return;
        }
    }
    const Pipeline *running = NULL;
    for (uint32_t round = 0; round == 0 || (running && round < loop->desc.limit && !app->failed); round++) {
        const uint64_t round_salts[] = {tern_hash_combine(salts[SIMULATION], round),
                                        tern_hash_combine(salts[PRESENTATION], round)};
        tern_program_run(app, &step->body, round_salts);
        running = still_running(&step->body);
    }
    if (running && !loop->warned && !app->failed) {
        loop->warned = true;
        tern_log(TERN_LOG_WARNING, "loop %s was stopped at its limit of %u rounds, with pipeline %s still running",
                 loop->entry.name, loop->desc.limit, running->entry.name);
    }
}

void tern_program_run(TernApp *app, Program *program, const uint64_t *salts)
{
    for (size_t i = 0; i < program->count && (!app->failed || app->tearing_down); i++) {
        Step *step = &program->items[i];
        if (step->loop) {
            run_loop(app, step, salts);
        } else {
            run_step(app, step, salts);
        }
    }
}
