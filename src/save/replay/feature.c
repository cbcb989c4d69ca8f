// The feature "replay": its flags, its calls, and what becomes of a failure.
#include "app/app.h"
#include "io/folder.h"
#include "save/edit/edit.h"
#include "save/replay/replay.h"

#include <inttypes.h>
#include <tern/scene/assets.h>

typedef struct Deck {
    TernReplay *status;
    Recorder *recorder;
    char *lost; // Why the recording ended early.
    Player *player;
    const char *record_flag, *replay_flag;
    uint64_t goal;
    bool waiting, seeking;
} Deck;

static void destroy_deck(void *value)
{
    Deck *deck = *(Deck **)value;
    tern_recorder_destroy(deck->recorder);
    tern_player_destroy(deck->player);
    tern_free(deck->lost);
    tern_free(deck);
}

TERN_RESOURCE(TernReplayDeck, service, destroy(destroy_deck), opaque(Deck *, deck));

static Deck *deck_of(TernApp *app)
{
    const TernReplayDeck *resource = tern_resource(tern_app_world(app), TernReplayDeck);
    TERN_ASSERT(resource, "add tern_replay_feature() before recording or playing");
    return resource->deck;
}

static void drop_recorder(Deck *deck)
{
    tern_recorder_destroy(deck->recorder);
    deck->recorder = NULL;
    deck->status->recording = false;
}

bool tern_record_stop(TernApp *app)
{
    Deck *deck = deck_of(app);
    const bool whole =
        deck->lost ? tern_set_error("%s", deck->lost) : !deck->recorder || tern_recorder_finish(deck->recorder);
    drop_recorder(deck);
    tern_free(deck->lost);
    deck->lost = NULL;
    return whole;
}

bool tern_record_start(TernApp *app, const TernRecordDesc *desc)
{
    TERN_ASSERT(desc && desc->path, "a recording needs a path");
    Deck *deck = deck_of(app);
    if (!tern_record_stop(app)) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    // On the command line, a folder that is missing is a slip of the pen.
    deck->recorder =
        desc->path == deck->record_flag || tern_make_folder_for(desc->path) ? tern_recorder_create(app, desc) : NULL;
    return deck->status->recording = deck->recorder != NULL;
}

// The ticks on the way are not among those that `--ticks` counts.
static bool reach_goal(TernApp *app, Deck *deck)
{
    const TernReplay *status = deck->status;
    const uint64_t goal = TERN_MIN(deck->goal, status->length);
    deck->waiting = false;
    deck->seeking = true;
    bool fine = true;
    uint64_t stop = 0;
    do {
        fine = tern_player_approach(deck->player, goal, &stop);
        while (fine && status->state == TERN_REPLAY_PLAYING && status->position < stop) {
            app->options->ticks += app->options->ticks != UINT64_MAX;
            fine = tern_app_step_with(app, (TernInputRecord){0});
        }
    } while (fine && status->state == TERN_REPLAY_PLAYING && stop < goal);
    deck->seeking = false;
    return fine && status->state != TERN_REPLAY_FAILED;
}

bool tern_replay_seek(TernApp *app, uint64_t position)
{
    Deck *deck = deck_of(app);
    if (!deck->player) {
        return tern_set_error("cannot seek: there is no replay");
    }
    deck->goal = position;
    deck->waiting = true;
    if (!app->checked || app->running_systems || app->current || deck->seeking) {
        return true;
    }
    const bool reached = reach_goal(app, deck);
    tern_player_conclude(deck->replay_flag ? NULL : deck->player);
    return reached;
}

bool tern_replay_play(TernApp *app, const TernFiles *files, const char *path)
{
    Deck *deck = deck_of(app);
    size_t size = 0;
    void *bytes = tern_files_read(files, path, REPLAY_MAX_BYTES, &size);
    ReplayFile *file = bytes ? tern_replay_file_open(path, bytes, size, tern_saves_of(app->world)) : NULL;
    Player *player = file ? tern_player_create(app, file, deck->status) : NULL;
    if (!player) {
        return false;
    }
    tern_player_destroy(deck->player);
    deck->player = player;
    return tern_replay_seek(app, 0);
}

void tern_replay_stop(TernApp *app)
{
    Deck *deck = deck_of(app);
    if (deck->status->state == TERN_REPLAY_PLAYING) {
        tern_app_break(app);
    }
    tern_player_destroy(deck->player);
    deck->player = NULL;
    deck->replay_flag = NULL;
    deck->waiting = false;
    *deck->status = (TernReplay){.recording = deck->status->recording};
}

// The replay of `--replay` is the whole run, and any other is only a part of the game.
static bool bear_failure(const Deck *deck)
{
    if (!deck->replay_flag && !deck->seeking) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    return !deck->replay_flag;
}

static bool between(TernApp *app, void *user)
{
    Deck *deck = user;
    tern_player_conclude(deck->replay_flag ? NULL : deck->player);
    if (deck->waiting && !deck->seeking && !reach_goal(app, deck) && !bear_failure(deck)) {
        return false;
    }
    if (deck->replay_flag && deck->status->position == deck->status->length) {
        tern_log(TERN_LOG_INFO, "%s: played to its end at %" PRIu64 " ticks, %s", deck->replay_flag,
                 deck->status->length, deck->status->verified ? "and none differs" : "unverified");
        deck->replay_flag = NULL;
        tern_quit(tern_app_world(app), 0);
    }
    return true;
}

static bool begin(TernApp *app, void *user)
{
    Deck *deck = user;
    const uint64_t goal = deck->goal;
    // A file that changed in mid-run is in no input record.
    TernAssetOptions *assets = tern_edit_resource(app->world, TernAssetOptions);
    if (assets && (deck->replay_flag || deck->record_flag)) {
        assets->reload = false;
    }
    if (deck->replay_flag && !(tern_replay_play(app, NULL, deck->replay_flag) && tern_replay_seek(app, goal))) {
        return false;
    }
    return between(app, deck) &&
           (!deck->record_flag || tern_record_start(app, &(TernRecordDesc){.path = deck->record_flag}));
}

static bool before_tick(TernApp *app, void *user)
{
    (void)app;
    Deck *deck = user;
    if (deck->player && !tern_player_before_tick(deck->player) && !bear_failure(deck)) {
        return false;
    }
    if (deck->recorder && !tern_recorder_before_tick(deck->recorder)) {
        deck->lost = tern_text_format("%s; the recording ended there", tern_error());
        tern_log(TERN_LOG_ERROR, "%s", deck->lost);
        drop_recorder(deck);
    }
    return true;
}

static bool after_tick(TernApp *app, void *user)
{
    (void)app;
    const Deck *deck = user;
    if (deck->recorder) {
        tern_recorder_after_tick(deck->recorder);
    }
    return !deck->player || tern_player_after_tick(deck->player) || bear_failure(deck);
}

static bool end(TernApp *app, void *user)
{
    const Deck *deck = user;
    const bool whole = tern_record_stop(app);
    if (!whole && !deck->record_flag) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    return whole || !deck->record_flag;
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Deck *deck = TERN_NEW(Deck);
    deck->record_flag = tern_app_flag(app, "--record", "FILE", "write a replay");
    deck->replay_flag = tern_app_flag(app, "--replay", "FILE", "play a replay, and fail at a tick that differs");
    deck->goal = (uint64_t)tern_app_number(app, "--seek", 0, 0, INT64_MAX, "begin N ticks into the replay");
    if (deck->goal && !deck->replay_flag) {
        tern_app_misuse(app, "--seek needs --replay");
    }
    // Without a display a run with no limit is given a few seconds, but a replay has its own end.
    if (deck->replay_flag && app->options->ticks == UINT64_MAX) {
        app->options->ticks = INT64_MAX;
    }
    tern_set_resource(world, (TernReplayDeck, .deck = deck));
    tern_set_resource(world, (TernReplay));
    deck->status = tern_edit_resource(world, TernReplay);
    const AppHooks hooks = {
        .begin = begin, .between = between, .before_tick = before_tick, .after_tick = after_tick, .end = end};
    tern_app_hook(app, &hooks, deck);
    tern_edits_setup(app);
    return true;
}

const TernFeature *tern_replay_feature(void)
{
    static const TernFeature feature = {.name = "replay", .setup = set_up};
    return &feature;
}
