// An app's life: creating it, starting it and the end.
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

// Runs those systems of two neighbouring phases that are marked as chosen, and retires them.
static void run_chosen(TernApp *app, Phase first)
{
    for (Phase phase = first; phase < first + 2; phase++) {
        Program program = tern_program_compile(app, phase);
        tern_app_run_phase(app, &program, phase);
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
    return app_succeeded(app);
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
