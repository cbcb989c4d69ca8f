// The feature "rewind": snapshots that are taken as ticks pass, and given up as time goes back.
#include "app/app.h"
#include "ecs/state.h"
#include "save/scrub.h"

#include <tern/save.h>

typedef struct Moment {
    TernSnapshot *snapshot;
    uint64_t tick;
} Moment;

typedef struct Past {
    TERN_ARRAY(Moment) moments; // The oldest first.
    TERN_ARRAY(Moment) future;  // What a scrub has gone back over, the nearest last.
    TernSnapshot *spare;        // So that a full past allocates nothing.
    uint64_t bytes, breaks, frame;
    double owed; // Ticks that running backwards has yet to undo.
    bool holding, was_paused;
} Past;

static uint64_t memory_of(const TernSnapshot *snapshot)
{
    return sizeof *snapshot + snapshot->bytes.capacity + snapshot->sections.capacity * sizeof *snapshot->sections.items;
}

// An array doubles as it grows, which over many snapshots would waste much. The room that is left spares the next use.
static void trim(Bytes *bytes)
{
    if (bytes->capacity > bytes->count + bytes->count / 8) {
        bytes->capacity = bytes->count + bytes->count / 16 + 1;
        bytes->items = tern_realloc(bytes->items, bytes->capacity);
    }
}

static void forget(Past *past, size_t index)
{
    Moment *moment = &past->moments.items[index];
    past->bytes -= memory_of(moment->snapshot);
    tern_snapshot_destroy(past->spare);
    past->spare = moment->snapshot;
    memmove(moment, moment + 1, (--past->moments.count - index) * sizeof *moment);
}

static void forget_future(Past *past)
{
    while (past->future.count) {
        TernSnapshot *snapshot = tern_array_pop(&past->future).snapshot;
        past->bytes -= memory_of(snapshot);
        tern_snapshot_destroy(snapshot);
    }
}

static void forget_all(Past *past)
{
    forget_future(past);
    while (past->moments.count) {
        forget(past, past->moments.count - 1);
    }
    tern_snapshot_destroy(past->spare);
    past->spare = NULL;
}

static void destroy_past(void *value)
{
    Past *past = *(Past **)value;
    forget_all(past);
    tern_array_free(&past->moments);
    tern_array_free(&past->future);
    tern_free(past);
}

TERN_RESOURCE(TernPast, presentation, destroy(destroy_past), opaque(Past *, past));

static uint64_t now(const TernApp *app)
{
    return tern_resource(app->world, TernTime)->tick;
}

static uint64_t age_of(const TernApp *app, const Past *past, size_t index)
{
    return now(app) - past->moments.items[index].tick;
}

static void take(TernApp *app, Past *past)
{
    const Moment moment = {past->spare ? past->spare : tern_snapshot_create(), now(app)};
    past->spare = NULL;
    tern_snapshot_take(moment.snapshot, app->world);
    trim(&moment.snapshot->bytes);
    past->bytes += memory_of(moment.snapshot);
    tern_array_push(&past->moments, moment);
}

static void remember(TernApp *app, Past *past, const TernRewind *rewind)
{
    if (past->moments.count == 0 || age_of(app, past, past->moments.count - 1) >= TERN_MAX(rewind->spacing, 1u)) {
        take(app, past);
    }
    // The oldest stays until the next one reaches far enough.
    const double reach = rewind->max_seconds * app->options->tick_rate;
    while (past->moments.count > 1 && (past->bytes > rewind->max_bytes || (double)age_of(app, past, 1) >= reach)) {
        forget(past, 0);
    }
}

static bool return_to(TernApp *app, Past *past, size_t index)
{
    while (past->moments.count > index + 1) {
        forget(past, past->moments.count - 1);
    }
    const bool done = age_of(app, past, index) == 0 || tern_app_restore(app, past->moments.items[index].snapshot);
    past->breaks = tern_app_breaks(app);
    return done;
}

static Past *past_of(const TernApp *app)
{
    const TernPast *owner = tern_resource(app->world, TernPast);
    return owner && owner->past->moments.count && owner->past->breaks == tern_app_breaks(app) ? owner->past : NULL;
}

bool tern_rewind_scrub(TernApp *app, uint64_t tick)
{
    Past *past = past_of(app);
    if (!past) {
        return true;
    }
    // The present may have been edited since its snapshot.
    if (past->future.count == 0) {
        if (age_of(app, past, past->moments.count - 1) == 0) {
            forget(past, past->moments.count - 1);
        }
        take(app, past);
    }
    while (past->moments.count > 1 && past->moments.items[past->moments.count - 1].tick > tick) {
        const Moment moment = tern_array_pop(&past->moments);
        tern_array_push(&past->future, moment);
    }
    for (bool must = tick > now(app); past->future.count; must = false) {
        if (!must && past->future.items[past->future.count - 1].tick > tick) {
            break;
        }
        const Moment moment = tern_array_pop(&past->future);
        tern_array_push(&past->moments, moment);
    }
    return return_to(app, past, past->moments.count - 1);
}

uint64_t tern_rewind_newest(TernApp *app)
{
    const Past *past = past_of(app);
    return past && past->future.count ? past->future.items[0].tick : now(app);
}

void tern_rewind_drop_future(TernApp *app)
{
    Past *past = past_of(app);
    if (past) {
        forget_future(past);
    }
}

static bool go_back(TernApp *app, Past *past, const TernRewind *rewind)
{
    const double rate = app->options->tick_rate, slack = 1e-3; // A frame's length is a float.
    const double jump = (double)rewind->back_ticks + (rewind->back_seconds > 0 ? rewind->back_seconds * rate : 0);
    const bool running = past->holding && rewind->speed > 0;
    past->owed = running ? past->owed : 0;
    if (running && past->frame != app->frame->index) {
        past->frame = app->frame->index;
        past->owed += app->frame->dt > 0 ? (double)app->frame->dt * rewind->speed * rate : 0;
    }
    const double wanted = TERN_MAX(jump, 0) + past->owed;
    if (wanted <= slack) {
        return true;
    }
    forget_future(past);
    size_t index = past->moments.count - 1;
    while (index > 0 && (double)age_of(app, past, index) < wanted - slack) {
        index--;
    }
    // What it overshoots, the next frames wait for.
    past->owed = running && index > 0 ? wanted - (double)age_of(app, past, index) : 0;
    return return_to(app, past, index);
}

static bool between(TernApp *app, void *user)
{
    Past *past = user;
    TernRewind *rewind = tern_edit_resource(app->world, TernRewind);
    const TernReplay *replay = tern_resource(app->world, TernReplay);
    const bool keeping = rewind->max_seconds > 0 && !(replay && replay->state == TERN_REPLAY_PLAYING);
    if (!keeping || past->breaks != tern_app_breaks(app)) {
        past->breaks = tern_app_breaks(app);
        forget_all(past);
    }
    if (keeping) {
        remember(app, past, rewind);
    }
    const bool fine = !keeping || go_back(app, past, rewind);
    rewind->back_ticks = 0;
    rewind->back_seconds = 0;
    rewind->past_ticks = keeping ? age_of(app, past, 0) : 0;
    rewind->past_seconds = (double)rewind->past_ticks / app->options->tick_rate;
    rewind->bytes = past->bytes;
    return fine;
}

static bool before_tick(TernApp *app, void *user)
{
    const TernScenarioState *scenario = tern_resource(app->world, TernScenarioState);
    bool switching = scenario && scenario->pending;
    const TernInputRecord record = tern_app_last_input(app);
    for (size_t i = 0; i < record.count; i++) {
        switching |= record.events[i].type == TERN_TYPE(TernScenarioState);
    }
    forget_future(user);
    if (switching) {
        forget_all(user);
    }
    return true;
}

TERN_SYSTEM(hold_ticks, res(TernRewind, rewind), write_res(TernPast, owner), write_res(TernFrame, frame))
{
    Past *past = owner->past;
    const bool holding = rewind->speed > 0 || rewind->back_ticks > 0 || rewind->back_seconds > 0;
    past->was_paused = past->holding ? past->was_paused : frame->paused;
    frame->paused = holding || past->was_paused;
    past->holding = holding;
}

static bool set_up(TernApp *app, const void *argument)
{
    Past *past = TERN_NEW(Past);
    const TernRewind rewind = argument ? *(const TernRewind *)argument : TERN_VALUE(TernRewind);
    tern_set_resource(app->world, (TernPast, .past = past));
    tern_set_resource(app->world, copy(TernRewind, rewind));
    tern_app_hook(app, &(AppHooks){.begin = between, .between = between, .before_tick = before_tick}, past);
    return tern_add_system(app, hold_ticks, .stage = TERN_FRAME_INPUT, .name = "rewind");
}

const TernFeature *tern_rewind_feature(void)
{
    static const TernFeature feature = {.name = "rewind", .setup = set_up, .presentation = true};
    return &feature;
}
