// The feature "rewind", on a game whose every tick has a hash of its own.
#include "replay/game.h"
#include "support/scratch.h"

#define assert_done(call) assert_string_equal((call) ? "done" : tern_error(), "done")

static TernApp *open_game(TernRewind rewind)
{
    TernApp *app = with_game(tern_app_create(&(TernAppDesc){.headless = true, .threads = 1}));
    assert_done(tern_app_add_feature(app, tern_rewind_feature(), &rewind) && tern_app_start(app));
    return app;
}

#define resource(Type) tern_edit_resource(tern_app_world(app), Type)

static uint64_t frames(TernApp *app, int count)
{
    for (int i = 0; i < count; i++) {
        assert_done(tern_app_frame(app, 1.0 / 60));
    }
    return resource(TernTime)->tick;
}

static void play(TernApp *app, uint64_t *hashes, uint64_t until)
{
    for (uint64_t tick = resource(TernTime)->tick; tick < until;) {
        tern_post(app, (Payment, .amount = 1));
        tick = frames(app, 1);
        hashes[tick] = tern_world_hash(tern_app_world(app));
    }
}

TEST(a_jump_lands_on_the_latest_snapshot_that_is_old_enough)
{
    TernApp *app = open_game(TERN_VALUE(TernRewind, .spacing = 10));
    uint64_t hashes[201] = {tern_world_hash(tern_app_world(app))};
    play(app, hashes, 195);
    assert_int_equal(resource(TernRewind)->past_ticks, 195);
    static const struct {
        uint64_t ticks;
        double seconds;
        uint64_t lands;
    } jumps[] = {{1, 0, 190}, {10, 0, 180}, {11, 0, 160}, {0, 1, 100}, {5, 0.25, 80}, {UINT64_MAX, INFINITY, 0}};
    for (size_t i = 0; i < TERN_COUNT(jumps); i++) {
        resource(TernRewind)->back_ticks = jumps[i].ticks;
        resource(TernRewind)->back_seconds = jumps[i].seconds;
        assert_int_equal(frames(app, 1), jumps[i].lands);
        assert_true(tern_world_hash(tern_app_world(app)) == hashes[jumps[i].lands]);
        assert_near(resource(TernRewind)->past_seconds, (double)jumps[i].lands / 60, 1e-12);
    }
    const uint64_t first_time = hashes[195];
    play(app, hashes, 195);
    assert_true(hashes[195] == first_time);
    tern_app_destroy(app);
}

TEST(running_backwards_keeps_its_speed_and_leaves_the_pause_as_it_was)
{
    TernApp *app = open_game(TERN_VALUE(TernRewind, .spacing = 6));
    frames(app, 300);
    resource(TernRewind)->speed = 1.5f;
    assert_int_equal(frames(app, 60), 300 - 90);
    resource(TernRewind)->speed = 0;
    assert_int_equal(frames(app, 6), 216);
    resource(TernFrame)->paused = true;
    resource(TernRewind)->speed = 6;
    assert_int_equal(frames(app, 100), 0);
    resource(TernRewind)->speed = NAN;
    assert_int_equal(frames(app, 5), 0);
    tern_app_destroy(app);
}

TEST(the_past_stays_within_its_limits)
{
    TernApp *app = open_game(TERN_VALUE(TernRewind, .max_seconds = 1, .spacing = 4));
    frames(app, 203);
    TernRewind *rewind = resource(TernRewind);
    assert_int_equal(rewind->past_ticks, 63);
    const uint64_t each = rewind->bytes / 16;
    rewind->max_bytes = 5 * each;
    frames(app, 41);
    assert_int_equal(rewind->past_ticks, 4 * 4);
    assert_int_equal(rewind->bytes, 5 * each);
    rewind->max_seconds = 0;
    rewind->back_ticks = 4;
    assert_int_equal(frames(app, 2), 245);
    assert_int_equal(rewind->bytes, 0);
    tern_app_destroy(app);
}

TEST(a_scenario_and_a_load_begin_the_past_anew)
{
    TernApp *app = open_game(TERN_VALUE(TernRewind));
    for (int again = 0; again < 2; again++) {
        frames(app, 20);
        tern_enter_scenario(tern_app_world(app), "town");
        frames(app, 11);
        assert_int_equal(resource(TernRewind)->past_ticks, 10);
    }
    assert_done(tern_save(app, "town.yaml"));
    frames(app, 30);
    assert_done(tern_load(app, "town.yaml"));
    resource(TernRewind)->back_seconds = 10;
    assert_int_equal(frames(app, 1), 62);
    assert_int_equal(resource(TernRewind)->past_ticks, 0);
    tern_app_destroy(app);
}

TEST(a_recording_with_a_rewind_replays_to_the_same_end)
{
    TernApp *app = open_game(TERN_VALUE(TernRewind));
    uint64_t hashes[61];
    assert_done(tern_record_start(app, &(TernRecordDesc){.path = "run.replay"}));
    play(app, hashes, 60);
    resource(TernRewind)->speed = 2;
    assert_int_equal(frames(app, 10), 40);
    resource(TernRewind)->speed = 0;
    assert_int_equal(frames(app, 15), 55);
    const uint64_t end = tern_world_hash(tern_app_world(app));
    assert_true(end != hashes[55]);
    assert_done(tern_record_stop(app) && tern_replay_play(app, NULL, "run.replay"));
    frames(app, 30);
    resource(TernRewind)->back_ticks = 10;
    assert_int_equal(frames(app, 1), 30);
    frames(app, 30 + 15);
    assert_int_equal(resource(TernReplay)->state, TERN_REPLAY_ENDED);
    assert_true(tern_world_hash(tern_app_world(app)) == end);
    tern_app_destroy(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_lands_on_the_latest_snapshot_that_is_old_enough),
        cmocka_unit_test(running_backwards_keeps_its_speed_and_leaves_the_pause_as_it_was),
        cmocka_unit_test(the_past_stays_within_its_limits),
        scratch_test(a_scenario_and_a_load_begin_the_past_anew),
        scratch_test(a_recording_with_a_rewind_replays_to_the_same_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
