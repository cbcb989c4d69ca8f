// An app's life: creating it, starting it, ticks, frames and the end.
#include "app/app.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_TICK_RATE = 60,
    DEFAULT_CATCH_UP = 8,
};

// Rises with each release that changes the result of a simulation, or its hashes.
#define SIMULATION_VERSION "1"

bool tern_app_mistake(TernApp *app)
{
    if (!app->started || app->current || app->building) {
        tern_text_append(&app->mistakes, "%s\n", tern_error());
    }
    return false;
}

bool tern_app_take_mistakes(TernApp *app, size_t mark)
{
    if (app->mistakes.count > mark) {
        tern_set_error("%.*s", (int)(app->mistakes.count - mark - 1), app->mistakes.items + mark);
        app->mistakes.count = mark;
    }
    return false;
}

static void raise_status(TernApp *app, int status)
{
    int old = atomic_load(&app->quit);
    while (old < status + 1 && !atomic_compare_exchange_weak(&app->quit, &old, status + 1)) {
    }
}

bool tern_app_fail(TernApp *app, int status, const char *message)
{
    tern_spin_lock(&app->failure_lock);
    app->failure = app->failure ? app->failure : tern_text_copy(message);
    tern_spin_unlock(&app->failure_lock);
    raise_status(app, status);
    atomic_store(&app->failed, true);
    return false;
}

static TernApp *app_of(const TernWorld *world, const char *function)
{
    TERN_ASSERT(world->store->app, "%s needs the world of an app", function);
    return world->store->app;
}

uint64_t tern_running_tick(const TernWorld *world)
{
    return app_of(world, "a sound or a debug line")->running_tick;
}

void tern_quit(const TernWorld *world, int status)
{
    TERN_ASSERT(status >= 0 && status <= UINT8_MAX, "an exit status is from 0 to 255, not %d", status);
    if (!world->store->predicting) {
        raise_status(app_of(world, "tern_quit"), status);
    }
}

void tern_fail(const TernWorld *world, const char *format, ...)
{
    char message[TERN_LOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tern_app_fail(app_of(world, "tern_fail"), STATUS_FAILED, message);
}

TERN_SYSTEM(advance_time, write_res(TernTime, clock), res(TernOptions, options))
{
    clock->tick++;
    clock->seconds = (double)clock->tick / options->tick_rate;
}

static bool set_up_clock(TernApp *app, const void *argument)
{
    const TernOptions *options = argument;
    tern_set_resource(app->world, copy(TernOptions, *options));
    tern_set_resource(app->world, (TernTime, .seed = app->desc.seed, .dt = 1.0f / (float)options->tick_rate));
    tern_set_resource(app->world, (TernFrame));
    tern_set_resource(app->world, (TernScenarioState));
    app->options = tern_edit_resource(app->world, TernOptions);
    app->frame = tern_edit_resource(app->world, TernFrame);
    return tern_add_system(app, advance_time, .stage = TERN_FIRST, .name = "time");
}

TernApp *tern_app_create_bare(const TernAppDesc *desc)
{
    TernApp *app = TERN_NEW(TernApp);
    app->desc = desc ? *desc : (TernAppDesc){0};
    desc = &app->desc;
    TERN_ASSERT(desc->width >= 0 && desc->height >= 0 && desc->tick_rate >= 0 && desc->max_catch_up >= 0,
                "no size or rate of an app may be negative; leave it 0 for the default");
    app->desc.max_catch_up = desc->max_catch_up ? desc->max_catch_up : DEFAULT_CATCH_UP;
    TernOptions options = {
        .title = tern_arena_text(&app->arena, desc->title ? desc->title : "Tern"),
        .ticks = UINT64_MAX,
        .width = desc->width ? desc->width : DEFAULT_WIDTH,
        .height = desc->height ? desc->height : DEFAULT_HEIGHT,
        .tick_rate = desc->tick_rate ? desc->tick_rate : DEFAULT_TICK_RATE,
    };
    tern_flags_parse(app, &options);

    app->world = tern_world_create();
    app->store = app->world->store;
    app->store->app = app;
    app->store->jobs = app->jobs = tern_jobs_create(desc->threads);
    if (desc->shuffle || desc->check) {
        tern_jobs_shuffle(app->jobs, tern_clock_ns() | 1);
    }
    app->trace = app->flags.trace ? tern_trace_create(tern_jobs_thread_count(app->jobs)) : NULL;
    tern_stages_init(app);
    char rate[16];
    snprintf(rate, sizeof rate, "%d", options.tick_rate);
    tern_app_set_version(app, "engine", SIMULATION_VERSION);
    tern_app_set_version(app, "tick rate", rate);
    (void)TERN_TYPE(TernFeatureChanges);
    tern_app_add_feature(app, &(TernFeature){.name = "clock", .setup = set_up_clock}, &options);
    return app;
}

TernWorld *tern_app_world(TernApp *app)
{
    return app->world;
}

TernApp *tern_world_app(TernWorld *world)
{
    TERN_ASSERT(world->mode == VIEW_DIRECT, "%s needs write_world to call tern_world_app", tern_access_name(world));
    TernApp *app = world->store->app;
    // A function given to tern_defer acts for the feature of the system that gave it.
    if (app && app->running_systems) {
        app->acting = tern_feature_of_tag(app, world->author.owner);
    }
    return app;
}

static void run_program(TernApp *app, Program *program, Phase phase)
{
    const TernTime *time = tern_resource(app->world, TernTime);
    const uint64_t salt = tern_hash_combine(tern_hash_combine(time ? time->seed : 0, time ? time->tick : 0), phase);
    const uint64_t salts[] = {salt, tern_hash_combine(salt, app->frame->index)};
    TERN_ASSERT(!app->running_systems, "a system cannot run a tick or a frame of its own app");
    app->running_systems = true;
    app->in_frame = phase == PHASE_INPUT || phase == PHASE_FRAME;
    tern_program_run(app, program, salts);
    app->running_systems = app->in_frame = false;
}

// Runs those systems of two neighbouring phases that are marked as chosen, and retires them.
static void run_chosen(TernApp *app, Phase first)
{
    for (Phase phase = first; phase < first + 2; phase++) {
        Program program = tern_program_compile(app, phase);
        run_program(app, &program, phase);
        tern_program_free(&program);
    }
    for (size_t i = 0; i < app->schedule.systems.count; i++) {
        System *system = (System *)app->schedule.systems.items[i];
        if (system->chosen) {
            system->chosen = false;
            system->spent = true;
            system->batch = app->schedule.started_number;
            tern_system_retire(system);
        }
    }
}

static bool check_resources(TernApp *app)
{
    bool fine = true;
    for (size_t i = 0; i < app->schedule.systems.count; i++) {
        Runner *runner = tern_system_certain_runner(app, (System *)app->schedule.systems.items[i]);
        if (runner && !tern_runner_ready(runner) && tern_explain_missing(app, runner)) {
            tern_text_append(&app->mistakes, "%s\n", tern_error());
            fine = false;
        }
    }
    return fine;
}

// Builds, and starts what is new. A startup system may add more.
static bool start_new_systems(TernApp *app)
{
    do {
        if (!tern_schedule_build(app)) {
            return false;
        }
        for (size_t i = 0; i < app->store->runners.count; i++) {
            tern_runner_init_locals(app->store->runners.items[i]);
        }
        bool any = false;
        for (size_t i = 0; i < app->schedule.systems.count; i++) {
            System *system = (System *)app->schedule.systems.items[i];
            any |= system->chosen = system->phase < PHASE_INPUT && !system->spent;
        }
        app->started = true;
        app->schedule.started_number = app->schedule.next_number;
        if (any) {
            run_chosen(app, PHASE_STARTUP);
        }
    } while (app->schedule.dirty && !app->failed);
    return !app->failed;
}

bool tern_app_prepare(TernApp *app)
{
    return start_new_systems(app) && (app->requests.count || check_resources(app));
}

void tern_app_teardown(TernApp *app, bool everything)
{
    if (!app->started) {
        return;
    }
    tern_hooks_end(app, everything);
    // A mistake in what was added last must not cost the rest its teardown.
    if (everything && (app->failed || !tern_schedule_inspect(app))) {
        tern_schedule_release_unstarted(app);
    }
    if (!tern_schedule_inspect(app)) {
        return;
    }
    for (size_t i = 0; i < app->schedule.systems.count; i++) {
        System *system = (System *)app->schedule.systems.items[i];
        const bool leaving = everything || (system->entry.feature && system->entry.feature->leaving);
        system->chosen = system->phase > PHASE_FRAME && !system->spent && leaving;
    }
    for (size_t i = 0; i < app->store->runners.count; i++) {
        tern_runner_init_locals(app->store->runners.items[i]);
    }
    app->tearing_down = true;
    run_chosen(app, PHASE_PRESENTATION_TEARDOWN);
    app->tearing_down = false;
}

static bool succeeded(const TernApp *app)
{
    return !app->failed || tern_set_error("%s", app->failure);
}

bool tern_app_start(TernApp *app)
{
    TERN_ASSERT(!app->running_systems && !app->current, "an app cannot be run from its own systems or features");
    if (!app->started && !app->failed && tern_flags_finish(app)) {
        tern_features_settle(app);
    }
    bool unchecked = !app->checked;
    while (!app->failed && (unchecked || app->schedule.dirty || app->requests.count)) {
        const bool sound = app->mistakes.count == 0;
        // A schedule is built even after a mistake, so that all of them are reported together.
        if (!(sound ? start_new_systems(app) : tern_schedule_build(app)) || !sound) {
            break;
        }
        tern_features_apply_requests(app);
        if (!app->checked) {
            app->checked = true;
            tern_scenario_switch_if_asked(app);
        }
        unchecked = app->schedule.dirty || app->requests.count;
        if (!unchecked && !check_resources(app)) {
            break;
        }
    }
    if (app->mistakes.count && !app->failed) {
        tern_app_take_mistakes(app, 0);
        tern_app_fail(app, STATUS_FAILED, tern_error());
    }
    tern_hooks_begin(app);
    return succeeded(app);
}

void tern_app_run_tick(TernApp *app)
{
    for (size_t i = 0; i < app->record.events.count; i++) {
        const TernValue event = app->record.events.items[i];
        if (event.type != TERN_TYPE(TernScenarioState) && event.type != TERN_TYPE(TernFeatureChange)) {
            tern_events_deliver(app->store, event.type, event.data, 1);
        }
    }
    const uint64_t start = app->trace ? tern_clock_ns() : 0;
    app->running_tick = tern_resource(app->world, TernTime)->tick + 1;
    run_program(app, &app->schedule.programs[PHASE_TICK], PHASE_TICK);
    app->running_tick = 0;
    tern_events_end_pass(app->store, SIMULATION);
    if (app->trace) {
        tern_trace_span(app->trace, "(tick)", start, tern_clock_ns());
    }
}

static bool apply_commands(TernApp *app)
{
    bool any = false;
    for (size_t i = 0; i < app->record.events.count; i++) {
        const TernValue event = app->record.events.items[i];
        if (event.type == TERN_TYPE(TernScenarioState)) {
            tern_scenario_request(app, event.data);
        } else if (event.type == TERN_TYPE(TernFeatureChange)) {
            any = true;
            if (!tern_changes_apply(app, *(const TernFeatureChange *)event.data)) {
                tern_log(TERN_LOG_ERROR, "%s", tern_error());
            }
        }
    }
    const TernScenarioState *scenario = tern_resource(app->world, TernScenarioState);
    any |= scenario && scenario->pending;
    return !any || (tern_scenario_switch_if_asked(app) && tern_app_start(app) && RUN_HOOKS(app, after_commands));
}

static bool come_to_rest(TernApp *app)
{
    if (tern_app_start(app)) {
        tern_hooks_between(app);
    }
    return succeeded(app);
}

static bool tick(TernApp *app)
{
    if (!RUN_HOOKS(app, before_tick) || !apply_commands(app)) {
        return succeeded(app);
    }
    if (app->desc.check) {
        tern_check_tick(app);
    } else {
        tern_app_run_tick(app);
    }
    app->ticks_run++;
    if (tern_app_start(app)) {
        RUN_HOOKS(app, after_tick);
    }
    return come_to_rest(app);
}

static bool take_input(TernApp *app, Inbox *into)
{
    if (!tern_app_start(app) || !RUN_HOOKS(app, supply)) {
        return succeeded(app);
    }
    const Inbox used = *into;
    *into = app->store->inbox;
    app->store->inbox = used;
    tern_inbox_clear(&app->store->inbox);
    return true;
}

bool tern_app_step(TernApp *app)
{
    return take_input(app, &app->record) && tick(app);
}

TernInputRecord tern_app_take_input(TernApp *app)
{
    const bool taken = take_input(app, &app->taken);
    return (TernInputRecord){app->taken.events.items, taken ? app->taken.events.count : 0};
}

TernInputRecord tern_app_posted(const TernApp *app)
{
    return (TernInputRecord){app->store->inbox.events.items, app->store->inbox.events.count};
}

void tern_app_replace_input(TernApp *app, TernInputRecord record)
{
    // The record may be the last tick's own.
    Inbox copy = app->spare_record;
    tern_inbox_clear(&copy);
    for (size_t i = 0; i < record.count; i++) {
        tern_inbox_add(&copy, record.events[i]);
    }
    app->spare_record = app->record;
    app->record = copy;
}

bool tern_app_step_with(TernApp *app, TernInputRecord record)
{
    if (!tern_app_start(app)) {
        return false;
    }
    tern_app_replace_input(app, record);
    return tick(app);
}

TernInputRecord tern_input_record_copy(TernArena *arena, TernInputRecord record)
{
    TernValue *events = TERN_ARENA_NEW(arena, TernValue, record.count);
    for (size_t i = 0; i < record.count; i++) {
        const TernType *type = record.events[i].type;
        void *data = tern_arena_alloc(arena, type->size, type->alignment);
        events[i] = (TernValue){type, memcpy(data, value_data(record.events[i]), type->size)};
    }
    return (TernInputRecord){events, record.count};
}

void tern_app_post(TernApp *app, TernValue event)
{
    tern_access_need_direct(app->world, "tern_post");
    if (!is_rehearsing(app)) {
        tern_inbox_post(app->store, event);
    }
}

TernInputRecord tern_app_last_input(const TernApp *app)
{
    return (TernInputRecord){app->record.events.items, app->record.events.count};
}

bool tern_app_running(const TernApp *app)
{
    return !app->quit && app->ticks_run < app->options->ticks;
}

static int due_ticks(TernApp *app, double seconds)
{
    // Sixty frames of a sixtieth must make sixty ticks, whichever way their sum was rounded.
    const double slack = 1e-6;
    const double more = seconds * app->frame->speed * app->options->tick_rate;
    app->owed_ticks += more > 0 && !app->frame->paused ? TERN_MIN(more, (double)INT32_MAX / 2) : 0;
    const int due = (int)(app->owed_ticks + slack);
    app->owed_ticks -= due;
    return TERN_MIN(due, app->desc.max_catch_up);
}

bool tern_app_frame(TernApp *app, double seconds)
{
    // A hook may add or remove a feature, which leaves the schedule to be built again.
    if (!tern_app_start(app) || !RUN_HOOKS(app, before_frame) || (app->schedule.dirty && !tern_app_start(app))) {
        return succeeded(app);
    }
    TernFrame *frame = app->frame;
    seconds = seconds > 0 ? seconds : 0;
    frame->index++;
    frame->seconds += seconds;
    frame->dt = (float)seconds;
    frame->ticks = 0;
    frame->last = false;
    run_program(app, &app->schedule.programs[PHASE_INPUT], PHASE_INPUT);

    if (app->driver && tern_app_start(app)) {
        frame->ticks = app->driver(app, app->driver_user, seconds);
    }
    for (int due = app->driver ? 0 : due_ticks(app, seconds); due > 0 && tern_app_running(app) && !frame->paused;
         due--) {
        frame->ticks += tern_app_step(app);
    }
    frame->last = !tern_app_running(app);
    frame->alpha = frame->last ? 1.0f : tern_clamp((float)app->owed_ticks, 0, 1);
    RUN_HOOKS(app, after_ticks);
    run_program(app, &app->schedule.programs[PHASE_FRAME], PHASE_FRAME);
    tern_events_end_pass(app->store, PRESENTATION);
    return come_to_rest(app);
}

void tern_app_destroy(TernApp *app)
{
    if (!app) {
        return;
    }
    tern_app_teardown(app, true);
    tern_features_close(app);
    tern_schedule_free(app);
    app->store->app = NULL;
    tern_world_destroy(app->world);
    tern_jobs_destroy(app->jobs);
    tern_trace_destroy(app->trace);
    tern_check_free(&app->check);
    tern_flags_free(&app->flags);
    tern_inbox_free(&app->record);
    tern_inbox_free(&app->spare_record);
    tern_inbox_free(&app->taken);
    tern_array_free(&app->versions);
    tern_array_free(&app->for_frames);
    tern_array_free(&app->mistakes);
    tern_free(app->failure);
    tern_arena_free(&app->arena);
    tern_free(app);
}
