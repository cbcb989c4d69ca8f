// There are only two snapshots. Confirmed ticks always run from the first, so a wrong guess costs nothing but the ticks
// that run again, and a right one skips those by way of the second.
#include "net/rollback/timeline.h"

#include "app/app.h"

void tern_timeline_init(Timeline *timeline, Rollback *rollback)
{
    timeline->rollback = rollback;
    timeline->at_confirmed = tern_snapshot_create();
    timeline->at_head = tern_snapshot_create();
    const TernInput *input = tern_resource(tern_app_world(rollback->app), TernInput);
    for (uint32_t i = 0; input && i < TERN_MIN(input->count, TERN_MAX_ACTIONS); i++) {
        const uint32_t action = tern_vocabulary_find(&rollback->vocabulary, input->slots[i].action);
        if (input->slots[i].player == 0 && action < rollback->vocabulary.count) {
            timeline->held[action] = tern_clamp(input->slots[i].held, -LARGEST_VALUE, LARGEST_VALUE);
        }
    }
}

void tern_timeline_free(Timeline *timeline)
{
    tern_snapshot_destroy(timeline->at_confirmed);
    tern_snapshot_destroy(timeline->at_head);
    tern_array_free(&timeline->pending);
    tern_arena_free(&timeline->arena);
    tern_sieve_free(&timeline->sieve);
    tern_smoothing_free(&timeline->smoothing);
}

static void add_change(Timeline *timeline, uint32_t action, float value, bool fleeting)
{
    const uint64_t step = timeline->reached + 1 + timeline->rollback->input_delay;
    tern_array_push(&timeline->pending, (Pending){{step, value, (uint8_t)action, fleeting}, 0});
    timeline->held[action] = fleeting ? timeline->held[action] : value;
}

bool tern_timeline_begin(Timeline *timeline, const Welcome *welcome)
{
    TernApp *app = timeline->rollback->app;
    if (!tern_snapshot_decode(timeline->at_head, "the host's snapshot", welcome->snapshot, welcome->size)) {
        return false;
    }
    const TernType *const needs[] = {TERN_TYPE(TernTime), TERN_TYPE(TernInput), TERN_TYPE(TernPlayers)};
    for (size_t i = 0; i < TERN_COUNT(needs); i++) {
        if (!tern_snapshot_resource(timeline->at_head, needs[i])) {
            return tern_set_error("the host's snapshot has no %s", needs[i]->name);
        }
    }
    if (!tern_app_restore(app, timeline->at_head)) {
        return false;
    }
    tern_snapshot_take(timeline->at_confirmed, app->world);
    app->ticks_run = timeline->confirmed = timeline->head = timeline->reached = welcome->step;
    timeline->player = welcome->player;
    timeline->breaks = tern_app_breaks(app);
    timeline->spoilt = false;
    timeline->pending.count = timeline->first_pending = 0;
    tern_sieve_free(&timeline->sieve);
    for (uint32_t action = 0; action < timeline->rollback->vocabulary.count; action++) {
        add_change(timeline, action, timeline->held[action], false);
    }
    return true;
}

static void take_local_input(Timeline *timeline)
{
    Rollback *rollback = timeline->rollback;
    const TernInputRecord record = tern_app_take_input(rollback->app);
    for (size_t i = 0; i < record.count; i++) {
        const TernValue event = record.events[i];
        const TernActionChange *change = event.type == TERN_TYPE(TernActionChange) ? event.data : NULL;
        const uint32_t action = change ? tern_vocabulary_find(&rollback->vocabulary, change->action) : 0;
        if (change && change->player == 0 && action < rollback->vocabulary.count) {
            if (__builtin_isfinite(change->value)) {
                add_change(timeline, action, tern_clamp(change->value, -LARGEST_VALUE, LARGEST_VALUE),
                           change->fleeting);
            }
        } else if (!rollback->warned) {
            rollback->warned = true;
            tern_log(TERN_LOG_WARNING,
                     "a %s was left out: a client sends only the actions in TernRollbackDesc.actions, of its player 0",
                     event.type->name);
        }
    }
}

static void begin_step(Timeline *timeline)
{
    // A host that takes none of the changes must not make them pile up. The controls keep what is held meanwhile.
    if (timeline->head == timeline->reached && timeline->pending.count < MOST_PENDING) {
        take_local_input(timeline);
    }
    timeline->sieve.step = timeline->head + 1;
    timeline->rollback->app->store->sieve = tern_sieve_passes;
    timeline->rollback->app->store->sieve_user = &timeline->sieve;
}

static void end_step(Timeline *timeline, bool ran)
{
    TernApp *app = timeline->rollback->app;
    app->store->sieve = NULL;
    timeline->head += ran;
    if (timeline->head == timeline->reached) {
        tern_smoothing_after(&timeline->smoothing, app->world);
    }
    timeline->reached = TERN_MAX(timeline->reached, timeline->head);
}

// The guess is that every other player goes on as before. A change that is overdue is expected in the next tick.
static void guess(Timeline *timeline)
{
    const Rollback *rollback = timeline->rollback;
    begin_step(timeline);
    tern_arena_reset(&timeline->arena);
    TernValue *events = TERN_ARENA_NEW(&timeline->arena, TernValue, timeline->pending.count);
    size_t count = 0;
    for (size_t i = 0; i < timeline->pending.count; i++) {
        Pending *pending = &timeline->pending.items[i];
        if (!pending->guessed && pending->change.step <= timeline->head + 1) {
            const TernActionChange change = {rollback->vocabulary.actions[pending->change.action], timeline->player,
                                             pending->change.value, pending->change.fleeting};
            events[count++] =
                (TernValue){TERN_TYPE(TernActionChange), tern_arena_copy(&timeline->arena, &change, sizeof change)};
            pending->guessed = timeline->head + 1;
        }
    }
    const uint64_t tick = tern_resource(rollback->app->world, TernTime)->tick;
    timeline->spoilt = !tern_app_predict(rollback->app, (TernInputRecord){events, count});
    end_step(timeline, tern_resource(rollback->app->world, TernTime)->tick != tick);
}

static bool was_guessed(const Timeline *timeline, const TickRecord *records, size_t count)
{
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t first = next;
        while (next < timeline->pending.count && timeline->pending.items[next].guessed == timeline->confirmed + 1 + i) {
            next++;
        }
        if (records[i].input.count != next - first || records[i].taken[timeline->player] != next - first) {
            return false;
        }
    }
    return !timeline->spoilt;
}

static bool confirm(Timeline *timeline, const TickRecord *record)
{
    TernApp *app = timeline->rollback->app;
    const size_t taken = record->taken[timeline->player];
    if (taken > timeline->pending.count) {
        return tern_set_error("the host's record holds input that this player never sent");
    }
    if (taken > 0) {
        timeline->first_pending += taken;
        timeline->pending.count -= taken;
        memmove(timeline->pending.items, timeline->pending.items + taken, timeline->pending.count * sizeof(Pending));
    }
    begin_step(timeline);
    const bool ran = tern_app_step_with(app, record->input);
    end_step(timeline, true);
    timeline->confirmed++;
    if (ran && (uint32_t)tern_world_hash(app->world) != record->hash) {
        timeline->mismatch = TERN_MAX(tern_resource(app->world, TernTime)->tick, 1);
    }
    return ran;
}

static void undo_guesses(Timeline *timeline)
{
    tern_sieve_undo(&timeline->sieve, timeline->confirmed + 1, timeline->head);
    for (size_t i = 0; i < timeline->pending.count; i++) {
        timeline->pending.items[i].guessed = 0;
    }
    if (timeline->head == timeline->reached && timeline->head > timeline->confirmed) {
        tern_smoothing_before(&timeline->smoothing, timeline->rollback->app->world);
        timeline->rollback->status->rollbacks++;
    }
    timeline->spoilt = false;
}

static bool go_back_and_confirm(Timeline *timeline, const TickRecord *records, size_t count, uint64_t goal)
{
    TernApp *app = timeline->rollback->app;
    const uint64_t head = timeline->head;
    const bool right = goal >= head && timeline->confirmed + count <= head && was_guessed(timeline, records, count);
    const bool skips = right && timeline->confirmed + count < head;
    if (skips) {
        tern_snapshot_take(timeline->at_head, app->world);
    } else if (!right) {
        undo_guesses(timeline);
    }
    bool fine = tern_app_return(app, timeline->at_confirmed);
    timeline->head = timeline->confirmed;
    timeline->sieve.shut = right;
    for (size_t i = 0; fine && i < count && !timeline->mismatch; i++) {
        fine = confirm(timeline, &records[i]);
    }
    timeline->sieve.shut = false;
    tern_snapshot_take(timeline->at_confirmed, app->world);
    if (fine && skips && !timeline->mismatch) {
        fine = tern_app_return(app, timeline->at_head);
        timeline->head = head;
    }
    return fine;
}

bool tern_timeline_advance(Timeline *timeline, const TickRecord *records, size_t count, uint64_t goal)
{
    TernApp *app = timeline->rollback->app;
    const bool broken = timeline->breaks != tern_app_breaks(app);
    timeline->spoilt |= broken;
    const bool fine =
        !(count > 0 || broken || goal < timeline->head) || go_back_and_confirm(timeline, records, count, goal);
    while (fine && timeline->head < goal && !timeline->spoilt && !timeline->mismatch) {
        guess(timeline);
    }
    timeline->smoothing.sightings.count = 0;
    timeline->breaks = tern_app_breaks(app);
    tern_app_end_return(app);
    return fine;
}
