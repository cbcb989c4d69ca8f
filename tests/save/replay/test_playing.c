// Replays give the run that was recorded, or say where they leave it.
#include "rig.h"

#include <tern/scene.h>

TEST(every_tick_is_the_same_at_any_thread_count_and_frame_rate_whatever_the_player_does)
{
    uint64_t hashes[TICKS + 1];
    record(new_game("--threads 2 --seed 5"), TICKS, hashes);
    static const struct {
        const char *flags;
        double ticks_per_frame;
    } runs[] = {{"--threads 1", 0.4}, {"--threads 8", 1}, {"--simulation-only", 7.3}, {"--check --threads 3", 2}};
    for (size_t i = 0; i < TERN_COUNT(runs); i++) {
        char *flags = tern_text_format("--replay a.replay %s", runs[i].flags);
        TernApp *app = new_game(flags);
        tern_free(flags);
        while (tern_app_running(app)) {
            post_action(app, "jump", 1);
            assert_ok(tern_app_frame(app, runs[i].ticks_per_frame / 60));
            assert_int_equal(hash_of(app), hashes[status_of(app)->position]);
        }
        assert_true(status_of(app)->position == TICKS && status_of(app)->verified);
        tern_app_destroy(app);
    }
}

// A build that behaves otherwise from one tick on.
static struct {
    uint64_t tick;
    int what, amount;
} fault;

TERN_QUERY(Walkers, write(Walker, walker));

TERN_SYSTEM(misbehave, write_world(world))
{
    if (tern_resource(world, TernTime)->tick != fault.tick) {
        return;
    }
    if (fault.what == 0) {
        tern_each (Walkers, row, tern_query(world, Walkers)) {
            row.walker->jumps += fault.amount;
        }
    } else if (fault.what == 1) {
        tern_edit_resource(world, Purse)->rent += fault.amount;
    } else {
        tern_spawn(world, (Number));
    }
}

static TernApp *faulty_game(const char *flags)
{
    TernApp *app = new_game(flags);
    tern_add_system(app, misbehave, .stage = TERN_LAST);
    return app;
}

TEST(it_stops_at_the_first_tick_that_differs_and_names_the_component)
{
    fault.tick = 0;
    record(faulty_game(""), TICKS, NULL);
    static const char *const named[] = {"in Walker\n", "in Purse\n", "in which entities there are, Number\n"};
    for (int what = 0; what < 3; what++) {
        fault = (__typeof__(fault)){77, what, 1};
        const Outcome outcome = run_app(faulty_game("--replay a.replay"));
        assert_int_equal(outcome.status, 1);
        char *log = tern_text_format("%s\n", outcome.log);
        assert_contains(log, "a.replay: tick 77 differs");
        assert_contains(log, named[what]);
        tern_free(log);
    }
}

// One in 256 of these leaves the component's byte of the hash as it was.
TEST(no_difference_goes_unnamed_and_a_game_outlives_one)
{
    fault.tick = 0;
    record(faulty_game(""), 2, NULL);
    TernApp *app = faulty_game("--threads 1");
    assert_ok(tern_app_start(app) && tern_replay_play(app, NULL, "a.replay"));
    for (int amount = 1; amount <= 2000; amount++) {
        fault = (__typeof__(fault)){1, amount % 2, amount};
        assert_refused(tern_replay_seek(app, 2), "tick 1 differs", amount % 2 ? "in Purse" : "in Walker");
        assert_int_equal(status_of(app)->state, TERN_REPLAY_FAILED);
    }
    assert_ok(tern_app_step(app));
    tern_app_destroy(app);
}

TEST(another_version_plays_unverified_and_says_so)
{
    fault.tick = 0;
    TernApp *app = faulty_game("");
    tern_app_set_version(app, "game", "1.0");
    record(app, 20, NULL);
    fault = (__typeof__(fault)){5, 0, 1};
    for (int lacks = 0; lacks < 2; lacks++) {
        app = faulty_game("--replay a.replay");
        tern_app_set_version(app, lacks ? "other" : "game", "1.1");
        const Outcome outcome = run_app(app);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.log, lacks ? "game \"1.0\", and this run has \"none\"" : "this run has \"1.1\"");
        assert_contains(outcome.log, "20 ticks, unverified");
    }
}

static int ticks_run;

TERN_SYSTEM(count_ticks, res(TernTime, time))
{
    ticks_run += time->tick > 0;
}

TEST(seeking_goes_either_way_from_the_nearest_keyframe)
{
    uint64_t hashes[TICKS + 1];
    record(new_game(""), TICKS, hashes);
    TernApp *app = new_game("");
    tern_add_system(app, count_ticks);
    assert_refused(tern_replay_seek(app, 1), "no replay");
    assert_ok(tern_app_start(app) && tern_replay_play(app, NULL, "a.replay"));
    static const int goals[][2] = {{170, 20}, {175, 5}, {31, 1}, {60, 0}, {999, 20}, {0, 0}, {29, 29}};
    for (size_t i = 0; i < TERN_COUNT(goals); i++) {
        ticks_run = 0;
        assert_ok(tern_replay_seek(app, (uint64_t)goals[i][0]));
        assert_int_equal(hash_of(app), hashes[TERN_MIN(goals[i][0], TICKS)]);
        assert_int_equal(ticks_run, goals[i][1]);
        assert_int_equal(status_of(app)->state, goals[i][0] > TICKS ? TERN_REPLAY_ENDED : TERN_REPLAY_PLAYING);
    }
    tern_app_destroy(app);
    const Outcome outcome = run_app(new_game("--replay a.replay --seek 100 --ticks 7 --hash"));
    assert_int_equal(strtoull(outcome.output, NULL, 16), hashes[107]);
    assert_int_equal(run_app(new_game("--seek 100")).status, 2);
}

TEST(scenarios_edits_and_restores_are_played_and_sought_through)
{
    uint64_t hashes[TICKS + 1];
    TernApp *app = new_game("");
    TernSnapshot *snapshot = tern_snapshot_create();
    assert_ok(tern_record_start(app, &(TernRecordDesc){.path = "a.replay", .keyframe_seconds = 0.5f}));
    play_by_hand(app, 1, 10, hashes);
    tern_snapshot_take(snapshot, tern_app_world(app));
    tern_enter_scenario(tern_app_world(app), "town");
    play_by_hand(app, 11, 50, hashes);
    assert_int_equal(tern_resource(tern_app_world(app), Purse)->rent, 40);
    assert_ok(tern_app_restore(app, snapshot));
    tern_snapshot_destroy(snapshot);
    play_by_hand(app, 51, 55, hashes);
    tern_spawn(tern_app_world(app), (Walker, .x = 5));
    play_by_hand(app, 56, 60, hashes);
    assert_ok(tern_app_add_feature(app, &INN, NULL));
    play_by_hand(app, 61, 70, hashes);
    tern_app_destroy(app);
    size_of("a.replay");

    app = new_game("");
    tern_app_offer_feature(app, &INN, NULL);
    assert_ok(tern_replay_play(app, NULL, "a.replay"));
    for (int tick = 1; tick <= 70; tick++) {
        assert_ok(tern_app_step(app));
        assert_int_equal(hash_of(app), hashes[tick]);
    }
    for (uint64_t goal = 69; goal < 70; goal -= 8) {
        assert_ok(tern_replay_seek(app, goal));
        assert_int_equal(hash_of(app), hashes[goal]);
    }
    tern_app_destroy(app);
}

TERN_SYSTEM(choose_from_menu, write_world(world))
{
    const uint64_t frame = tern_resource(world, TernFrame)->index;
    if (frame == 5 || frame == 10) {
        tern_enter_scenario(world, frame == 5 ? "town" : NULL);
    } else if (frame == 15) {
        tern_app_add_feature(tern_world_app(world), &INN, NULL);
    }
}

TEST(what_a_menu_asks_for_is_in_the_record)
{
    TernApp *app = new_game("--ticks 30 --hash --record a.replay");
    tern_add_system(app, choose_from_menu, .stage = TERN_FRAME_INPUT);
    const uint64_t hash = strtoull(run_app(app).output, NULL, 16);
    size_of("a.replay");
    app = new_game("--replay a.replay");
    tern_app_offer_feature(app, &INN, NULL);
    run_ticks(app, 30);
    // Frame n runs tick n - 1, so rent is due in ticks 4 to 8 and 14 to 30.
    assert_int_equal(tern_resource(tern_app_world(app), Purse)->rent, 5 + 17);
    assert_int_equal(hash_of(app), hash);
    tern_app_destroy(app);
}

TERN_SYSTEM(watch_replay, write_world(world))
{
    if (tern_resource(world, TernFrame)->index == 3) {
        assert_ok(tern_replay_play(tern_world_app(world), NULL, "a.replay"));
        assert_ok(tern_replay_seek(tern_world_app(world), 8));
    }
}

TEST(a_menu_starts_a_replay_and_the_player_takes_over_at_its_end)
{
    uint64_t hashes[TICKS + 1];
    record(new_game(""), 10, hashes);
    TernApp *app = new_game("");
    tern_add_system(app, watch_replay, .stage = TERN_FRAME_PREPARE);
    for (int frame = 1; frame <= 5; frame++) {
        assert_ok(tern_app_frame(app, 1.0 / 60));
    }
    assert_int_equal(hash_of(app), hashes[10]);
    const TernInput *input = tern_resource(tern_app_world(app), TernInput);
    assert_true(tern_action(input, "walk").down);
    assert_ok(tern_app_frame(app, 1.0 / 60));
    assert_true(tern_action(input, "walk").released && tern_app_running(app));
    tern_app_destroy(app);
}

TEST(a_load_ends_a_replay_and_a_seek_takes_it_up_again)
{
    uint64_t hashes[TICKS + 1];
    record(new_game(""), 20, hashes);
    TernApp *app = new_game("");
    TernSnapshot *snapshot = tern_snapshot_create();
    assert_ok(tern_replay_play(app, NULL, "a.replay"));
    run_ticks(app, 3);
    tern_snapshot_take(snapshot, tern_app_world(app));
    run_ticks(app, 3);
    assert_ok(tern_app_restore(app, snapshot));
    tern_snapshot_destroy(snapshot);
    catch_log();
    run_ticks(app, 1);
    assert_contains(caught_log(), "stopped after 6 ticks, because the game loaded another state");
    assert_ok(tern_replay_seek(app, 15));
    assert_int_equal(hash_of(app), hashes[15]);
    tern_replay_stop(app);
    run_ticks(app, 1);
    assert_int_equal(status_of(app)->state, TERN_REPLAY_NONE);
    assert_true(tern_action(tern_resource(tern_app_world(app), TernInput), "walk").released);
    tern_app_destroy(app);
}

TERN_SYSTEM(autosave, commands(world), res(TernTime, time))
{
    if (time->tick % 5 == 0) {
        tern_save_slot(world, "auto");
    }
}

static int run_with_saves(const char *flags)
{
    TernApp *app = app_with_flags(flags);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_add_system(with_game(app), autosave);
    return run_app(app).status;
}

TEST(a_replay_writes_no_save_even_in_its_last_tick)
{
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_DATA_HOME", folder, 1);
    assert_int_equal(run_with_saves("--headless --ticks 10 --record a.replay"), 0);
    assert_int_equal(remove("tern/auto.yaml"), 0);
    assert_int_equal(run_with_saves("--headless --replay a.replay"), 0);
    assert_int_equal(run_with_saves("--headless --replay a.replay --seek 10"), 0);
    assert_false(tern_files_find(NULL, "tern/auto.yaml", NULL));
}

// State outside the world, as a physics solver keeps.
static uint64_t solver;

static const void *take_solver(void *user, size_t *size)
{
    *size = sizeof solver;
    return user;
}

static void restore_solver(void *user, TernWorld *world, const void *data, size_t size)
{
    (void)world;
    assert_int_equal(size, sizeof solver);
    memcpy(user, data, size);
}

TERN_SYSTEM(solve, write(Walker, walker))
{
    walker->x += (float)(++solver % 13);
}

static TernApp *game_with_solver(const char *flags, uint64_t state)
{
    TernApp *app = new_game(flags);
    solver = state;
    tern_world_add_state(tern_app_world(app), &(TernStateHooks){"solver", take_solver, restore_solver, NULL, &solver});
    tern_add_system(app, solve);
    return app;
}

TEST(keyframes_hold_what_libraries_keep_outside_the_world)
{
    record(game_with_solver("", 1000), 50, NULL);
    assert_int_equal(run_app(game_with_solver("--replay a.replay --seek 40", 0)).status, 0);
    assert_int_equal(solver, 1050);
}

TERN_RESOURCE(Outfit, (TernAsset, hat));

TERN_SYSTEM(dress, world(world), write_res(Outfit, outfit), res(TernTime, time))
{
    outfit->hat = time->tick == 5 ? tern_asset(world, "hats/Ünique.glb") : outfit->hat;
}

static TernApp *game_with_assets(const char *flags)
{
    TernApp *app = new_game(flags);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_set_resource(tern_app_world(app), (Outfit));
    tern_add_system(app, dress);
    return app;
}

TEST(an_asset_that_a_skipped_tick_named_is_known_by_its_path)
{
    record(game_with_assets(""), 50, NULL);
    TernApp *app = game_with_assets("--replay a.replay --seek 40");
    TernWorld *world = tern_app_world(app);
    tern_edit_resource(world, TernAssetOptions)->reload = true;
    assert_ok(tern_app_start(app));
    assert_false(tern_resource(world, TernAssetOptions)->reload);
    assert_string_equal(tern_asset_name(world, tern_resource(world, Outfit)->hat), "hats/Ünique.glb");
    tern_app_destroy(app);
}

TEST(steady_ticks_allocate_nothing)
{
    for (int playing = 0; playing < 2; playing++) {
        TernApp *app = new_game(playing ? "--threads 1 --replay a.replay" : "--threads 1 --record a.replay");
        play_by_hand(app, 1, 420, NULL);
        const size_t before = allocation_count();
        play_by_hand(app, 421, 600, NULL);
        assert_int_equal(allocation_count(), before);
        tern_app_destroy(app);
    }
}

int test_playing(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_tick_is_the_same_at_any_thread_count_and_frame_rate_whatever_the_player_does),
        scratch_test(it_stops_at_the_first_tick_that_differs_and_names_the_component),
        scratch_test(no_difference_goes_unnamed_and_a_game_outlives_one),
        scratch_test(another_version_plays_unverified_and_says_so),
        scratch_test(seeking_goes_either_way_from_the_nearest_keyframe),
        scratch_test(scenarios_edits_and_restores_are_played_and_sought_through),
        scratch_test(what_a_menu_asks_for_is_in_the_record),
        scratch_test(a_menu_starts_a_replay_and_the_player_takes_over_at_its_end),
        scratch_test(a_load_ends_a_replay_and_a_seek_takes_it_up_again),
        scratch_test(a_replay_writes_no_save_even_in_its_last_tick),
        scratch_test(keyframes_hold_what_libraries_keep_outside_the_world),
        scratch_test(an_asset_that_a_skipped_tick_named_is_known_by_its_path),
        scratch_test(steady_ticks_allocate_nothing),
    };
    return cmocka_run_group_tests_name("playing", tests, NULL, NULL);
}
