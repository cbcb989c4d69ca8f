// Recording and playing the game.
#ifndef TERN_TESTS_REPLAY_RIG_H
#define TERN_TESTS_REPLAY_RIG_H

#include "app/program.h"
#include "game.h"
#include "support/scratch.h"
#include "support/seeds.h"

enum {
    TICKS = 200
};

static inline TernApp *new_game(const char *flags)
{
    char *line = tern_text_format("--headless %s", flags);
    TernApp *app = with_game(app_with_flags(line));
    tern_free(line);
    return app;
}

static inline uint64_t hash_of(TernApp *app)
{
    return tern_world_hash(tern_app_world(app));
}

static inline const TernReplay *status_of(TernApp *app)
{
    return tern_resource(tern_app_world(app), TernReplay);
}

static inline void post_action(TernApp *app, const char *name, float value)
{
    tern_post(app, (TernActionChange, .action = tern_hash_text(name), .value = value));
}

// Runs the ticks from `first` to `last` with input in most of them. `hashes` may be null.
static inline void play_by_hand(TernApp *app, int first, int last, uint64_t *hashes)
{
    for (int tick = first; tick <= last; tick++) {
        post_action(app, "walk", (float)(tick % 7) / 7);
        if (tick % 10 == 0) {
            post_action(app, "jump", 1);
            post_action(app, "jump", 0);
            tern_post(app, (Payment, .coin = SILVER, .amount = tick));
        }
        assert_ok(tern_app_step(app));
        if (hashes) {
            hashes[tick] = hash_of(app);
        }
    }
}

static inline void *bytes_of(const char *path, size_t *size)
{
    void *bytes = tern_files_read(NULL, path, 1 << 26, size);
    assert_non_null(bytes);
    keep_seed_for("replay", bytes, *size);
    return bytes;
}

static inline size_t size_of(const char *path)
{
    size_t size = 0;
    tern_free(bytes_of(path, &size));
    return size;
}

// Leaves "a.replay", with a keyframe every 30 ticks, and destroys the app.
static inline void record(TernApp *app, int ticks, uint64_t *hashes)
{
    assert_ok(tern_record_start(app, &(TernRecordDesc){.path = "a.replay", .keyframe_seconds = 0.5f}));
    assert_ok(tern_app_start(app));
    if (hashes) {
        hashes[0] = hash_of(app);
    }
    play_by_hand(app, 1, ticks, hashes);
    assert_ok(tern_record_stop(app));
    tern_app_destroy(app);
    size_of("a.replay");
}

#endif
