// A replay of the last confirmed ticks, kept in memory for the day that two peers' hashes differ.
#include "net/rollback/peer.h"

#include <inttypes.h>

enum {
    KEPT_SECONDS = 10,
};

void tern_witness_begin(Rollback *rollback)
{
    tern_witness_end(rollback);
    rollback->witness = tern_recorder_create_rolling(rollback->app, KEPT_SECONDS);
}

void tern_witness_before_tick(Rollback *rollback)
{
    if (rollback->witness && !tern_recorder_before_tick(rollback->witness)) {
        tern_log(TERN_LOG_WARNING, "%s; a mismatch will leave no replay", tern_error());
        tern_witness_end(rollback);
    }
}

// Null on failure.
static char *write_replay(Rollback *rollback, uint64_t tick, const char *side)
{
    const bool spent = rollback->testimonies == MOST_REPLAYS;
    rollback->testimonies += !spent;
    if (!rollback->witness || spent) {
        tern_set_error(rollback->witness ? "one run writes at most %d" : "it could not be recorded", MOST_REPLAYS);
        return NULL;
    }
    const char *title = tern_resource(tern_app_world(rollback->app), TernOptions)->title;
    char *folder = rollback->mismatch_folder ? tern_text_copy(rollback->mismatch_folder)
                                             : tern_user_path(TERN_USER_SAVES, title, "mismatches");
    char *path = folder ? tern_text_format("%s/tick-%" PRIu64 "-%s.replay", folder, tick, side) : NULL;
    tern_free(folder);
    if (path && !tern_recorder_save(rollback->witness, path)) {
        tern_free(path);
        return NULL;
    }
    return path;
}

void tern_witness_testify(Rollback *rollback, uint64_t tick, const char *side, const char *other)
{
    rollback->status->mismatch = tick;
    char *path = write_replay(rollback, tick, side);
    tern_log(TERN_LOG_ERROR, "tick %" PRIu64 " gave another result for %s; %s %s", tick, other,
             path ? "this side's replay is" : "there is no replay:", path ? path : tern_error());
    tern_free(path);
}

void tern_witness_end(Rollback *rollback)
{
    tern_recorder_destroy(rollback->witness);
    rollback->witness = NULL;
}
