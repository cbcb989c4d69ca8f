// Playing a replay: giving each tick its record, and comparing what it leaves.
#include "save/replay/replay.h"

#include <inttypes.h>
#include <tern/scene/assets.h>

struct Player {
    TernApp *app;
    ReplayFile *file;
    TernReplay *status;
    TernSnapshot *start; // Until it is first restored.
    size_t next;         // The stretch after the open one.
    uint32_t ticks_left;
    Input input;
    Samples samples;
    Digest digest;
    TernArena events;
    uint64_t breaks;
    uint64_t made; // The game's own assets are as the ticks before this position left them.
    bool in_tick, has_digest;
};

// A part that this run lacks may yet come with a feature, so it counts only once a tick has differed.
static void compare_versions(Player *player, bool all)
{
    const ReplayFile *file = player->file;
    for (size_t i = 0; i < file->versions.count && player->status->verified; i++) {
        const PartVersion then = file->versions.items[i];
        const char *now = tern_app_version(player->app, then.part);
        if (now ? strcmp(now, then.version) != 0 : all) {
            player->status->verified = false;
            tern_log(TERN_LOG_WARNING,
                     "%s was recorded with %s \"%s\", and this run has \"%s\": it plays unverified, and may go astray",
                     file->name, then.part, then.version, now ? now : "none");
        }
    }
}

static bool fail(Player *player)
{
    player->status->state = TERN_REPLAY_FAILED;
    tern_app_break(player->app);
    return false;
}

static void follow_position(Player *player, uint64_t position)
{
    player->status->position = position;
    player->status->state = TERN_REPLAY_PLAYING;
    player->breaks = tern_app_breaks(player->app);
}

void tern_player_conclude(Player *player)
{
    if (player && player->status->state == TERN_REPLAY_PLAYING && player->status->position == player->file->length) {
        player->status->state = TERN_REPLAY_ENDED;
        // The controls then say again what is held.
        tern_app_break(player->app);
    }
}

static bool restore(Player *player, size_t index)
{
    const ReplayFile *file = player->file;
    const Stretch *stretch = &file->stretches.items[index];
    TernSnapshot *snapshot = index == 0 && player->start ? player->start : tern_replay_file_snapshot(file, stretch);
    player->start = snapshot == player->start ? NULL : player->start;
    // A scenario's startup systems are part of the replay too.
    player->status->state = TERN_REPLAY_PLAYING;
    const bool restored =
        snapshot && (tern_app_restore(player->app, snapshot) || tern_set_error("%s: %s", file->name, tern_error()));
    tern_snapshot_destroy(snapshot);
    if (!restored) {
        return fail(player);
    }
    tern_migrate_world(file->age, tern_app_world(player->app));
    player->next = index + 1;
    player->ticks_left = 0;
    follow_position(player, stretch->position);
    compare_versions(player, false);
    return true;
}

// The position is before the end, so ticks will come.
static bool open_ticks(Player *player)
{
    while (player->ticks_left == 0) {
        const Stretch *stretch = &player->file->stretches.items[player->next++];
        if (stretch->kind == CHUNK_START && !restore(player, player->next - 1)) {
            return false;
        }
        player->ticks_left = stretch->ticks;
        player->input = tern_replay_file_input(player->file, stretch->offset, stretch->size);
        player->samples.count = player->samples.bytes.count = 0;
        tern_digest_restart(&player->digest);
    }
    return true;
}

bool tern_player_before_tick(Player *player)
{
    tern_player_conclude(player);
    if (player->status->state != TERN_REPLAY_PLAYING) {
        return true;
    }
    if (!open_ticks(player)) {
        return false;
    }
    if (player->breaks != tern_app_breaks(player->app)) {
        tern_set_error("%s: stopped after %" PRIu64 " ticks, because the game loaded another state", player->file->name,
                       player->status->position);
        return fail(player);
    }
    Input *input = &player->input;
    TernInputRecord record;
    tern_arena_reset(&player->events);
    if (!tern_events_read(&player->samples, &player->file->types, input, &player->events, &record)) {
        return fail(player);
    }
    for (size_t i = 0; i < record.count; i++) {
        tern_migrate_request(player->file->age, record.events[i].type, (void *)record.events[i].data);
    }
    // A tick that never ended left no hashes.
    player->has_digest = --player->ticks_left > 0 || input->at < input->end;
    if (player->has_digest && !tern_digest_read(&player->digest, input)) {
        return fail(player);
    }
    tern_app_replace_input(player->app, record);
    player->in_tick = true;
    return true;
}

bool tern_player_after_tick(Player *player)
{
    if (!player->in_tick) {
        return true;
    }
    player->in_tick = false;
    follow_position(player, player->status->position + 1);
    player->made = TERN_MAX(player->made, player->status->position);
    // A crash's replay holds no hashes.
    player->status->verified &= !player->has_digest || player->file->parts.count > 0;
    if (!player->has_digest || !player->status->verified) {
        return true;
    }
    TernWorld *world = tern_app_world(player->app);
    tern_digest_hash(&player->digest, world);
    if (tern_digest_agrees(&player->digest)) {
        return true;
    }
    const TernTime *time = tern_resource(world, TernTime);
    const uint64_t tick = time ? time->tick : 0;
    tern_set_error("%s: tick %" PRIu64 " differs from the recording in %s", player->file->name, tick, tern_error());
    if (tick != player->status->position) {
        tern_set_error("%s (at position %" PRIu64 ")", tern_error(), player->status->position);
    }
    compare_versions(player, true);
    return !player->status->verified || fail(player);
}

static bool go_towards(Player *player, uint64_t position)
{
    const ReplayFile *file = player->file;
    size_t best = 0;
    for (size_t i = 0; i < file->stretches.count && file->stretches.items[i].position <= position; i++) {
        best = holds_snapshot(file->stretches.items[i].kind) ? i : best;
    }
    const bool on_the_way = player->status->state == TERN_REPLAY_PLAYING && player->status->position <= position &&
                            best < player->next && player->breaks == tern_app_breaks(player->app);
    return on_the_way || restore(player, best);
}

bool tern_player_approach(Player *player, uint64_t goal, uint64_t *stop)
{
    const Making *makings = player->file->makings.items;
    const size_t count = player->file->makings.count;
    for (size_t i = 0; i < count; i++) {
        // What later ticks replaced must be made again.
        player->made =
            goal < player->made && makings[i].begin < player->made && makings[i].end > goal ? 0 : player->made;
    }
    for (size_t i = 0; i < count && makings[i].end <= goal; i++) {
        if (makings[i].end > TERN_MAX(player->made, makings[i].begin)) {
            *stop = makings[i].end;
            return go_towards(player, TERN_MAX(player->made, makings[i].begin));
        }
    }
    *stop = goal;
    return go_towards(player, goal);
}

static void introduce(TernApp *app, const ReplayFile *file)
{
    TernWorld *world = tern_app_world(app);
    if (file->cut) {
        tern_log(TERN_LOG_WARNING, "%s was cut off at byte %zu, as by a crash; it holds %" PRIu64 " ticks", file->name,
                 file->cut, file->length);
    }
    for (size_t i = 0; i < file->assets.count && tern_app_provider(app, "scene"); i++) {
        tern_asset(world, file->assets.items[i]);
    }
}

Player *tern_player_create(TernApp *app, ReplayFile *file, TernReplay *status)
{
    if (strcmp(file->title, tern_resource(tern_app_world(app), TernOptions)->title) != 0) {
        tern_log(TERN_LOG_WARNING, "%s was recorded in another program, \"%s\"", file->name, file->title);
    }
    TernSnapshot *start = tern_replay_file_snapshot(file, &file->stretches.items[0]);
    if (!start) {
        tern_replay_file_destroy(file);
        return NULL;
    }
    introduce(app, file);
    Player *player = TERN_NEW(Player);
    *player = (Player){.app = app, .file = file, .status = status, .start = start};
    for (size_t i = 0; i < file->parts.count; i++) {
        tern_digest_add_part(&player->digest, file->parts.items[i]);
    }
    *status = (TernReplay){.length = file->length, .verified = true, .recording = status->recording};
    if (file->age.version < tern_saves_version(file->age.saves)) {
        status->verified = false;
        tern_log(TERN_LOG_WARNING, "%s is migrated from version %d of the game: it plays unverified, and may go astray",
                 file->name, file->age.version);
    }
    return player;
}

void tern_player_destroy(Player *player)
{
    if (player) {
        tern_replay_file_destroy(player->file);
        tern_snapshot_destroy(player->start);
        tern_array_free(&player->samples.bytes);
        tern_digest_free(&player->digest);
        tern_arena_free(&player->events);
        tern_free(player);
    }
}
