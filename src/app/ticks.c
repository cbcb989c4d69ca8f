// Ticks and frames, and the input record that each tick takes.
#include "app/app.h"

void tern_app_run_phase(TernApp *app, Program *program, Phase phase)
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
    tern_app_run_phase(app, &app->schedule.programs[PHASE_TICK], PHASE_TICK);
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
    return app_succeeded(app);
}

static bool tick(TernApp *app)
{
    if (!RUN_HOOKS(app, before_tick) || !apply_commands(app)) {
        return app_succeeded(app);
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
        return app_succeeded(app);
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
        return app_succeeded(app);
    }
    TernFrame *frame = app->frame;
    seconds = seconds > 0 ? seconds : 0;
    frame->index++;
    frame->seconds += seconds;
    frame->dt = (float)seconds;
    frame->ticks = 0;
    frame->last = false;
    tern_app_run_phase(app, &app->schedule.programs[PHASE_INPUT], PHASE_INPUT);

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
    tern_app_run_phase(app, &app->schedule.programs[PHASE_FRAME], PHASE_FRAME);
    tern_events_end_pass(app->store, PRESENTATION);
    return come_to_rest(app);
}
