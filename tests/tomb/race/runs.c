// Best runs and rivals.
#include "track.h"

#include "tomb/flow/flow.h"
#include "tomb/race/runs.h"
#include "tomb/view/space.h"

#define FLAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Returns the level's time.
static int run_to_the_exit(TombPlay *play, int dawdling)
{
    for (int tick = 0; !play->tomb.state->finished; tick++) {
        assert_true(tick < 500);
        run_frame(play, tick < dawdling ? 0 : TOMB_KEY_FORWARD);
    }
    return play->tomb.state->time.value;
}

static void ask(TombPlay *play, TombAsk what)
{
    tern_post(play->app, (TombFlowRequest, .ask = what));
    run_frame(play, 0);
    run_frame(play, 0);
}

static double ticks_of(const TombPlay *play, TombRun run)
{
    const TernGhost *ghost = tomb_run(play->world, run);
    return ghost ? tern_ghost_info(ghost).seconds * 30 : 0;
}

TEST(only_a_faster_run_replaces_the_best_which_is_kept_for_the_next_program)
{
    TombPlay play = open_track(6, false, FLAGS("--ghosts", "ghosts"));
    const int first = run_to_the_exit(&play, 20);
    assert_near(ticks_of(&play, TOMB_BEST_RUN), first, 1e-6);
    ask(&play, TOMB_ASK_RESTART);
    assert_true(run_to_the_exit(&play, 40) > first);
    assert_near(ticks_of(&play, TOMB_BEST_RUN), first, 1e-6);
    ask(&play, TOMB_ASK_RESTART);
    const int best = run_to_the_exit(&play, 0);
    assert_true(best < first);
    ask(&play, TOMB_ASK_RESTART);
    ask(&play, TOMB_ASK_SKIP_LEVEL);
    tomb_play_end(&play);

    play = open_track(6, false, FLAGS("--ghosts", "ghosts"));
    assert_near(ticks_of(&play, TOMB_BEST_RUN), best, 1e-3);
    tomb_play_end(&play);
    play = open_track(7, false, FLAGS("--ghosts", "ghosts"));
    assert_null(tomb_run(play.world, TOMB_BEST_RUN));
    tomb_play_end(&play);
}

TEST(the_ghost_is_where_she_was_at_the_same_time_of_the_level)
{
    TombPlay play = open_track(6, false, NULL);
    float was[200] = {0};
    while (!play.tomb.state->finished) {
        run_frame(&play, TOMB_KEY_FORWARD);
        was[play.tomb.state->time.value] = tomb_metres_of(play.tomb.lara->position).z;
    }
    const int whole = play.tomb.state->time.value;
    ask(&play, TOMB_ASK_RESTART);
    for (int time = 0; time < whole + 5; time = play.tomb.state->time.value) {
        // A frame right after a tick shows the tick before. Her hips lean by less than a tick's run of 47.
        const Seen seen = ghosts_seen(&play);
        if (time > 30) {
            assert_int_equal(seen.count, time <= whole);
            assert_true(!seen.count || fabsf(seen.hips.z - was[time - 1]) < 40 / TOMB_METRE);
        }
        run_frame(&play, 0);
    }
    ask(&play, TOMB_ASK_RESTART);
    tern_edit_resource(play.world, TombRaceOptions)->hidden = true;
    run_frame(&play, 0);
    assert_int_equal(ghosts_seen(&play).count, 0);
    tomb_play_end(&play);
}

TEST(a_run_survives_a_load_of_its_own_save_but_a_part_is_no_run)
{
    TombPlay play = open_track(6, false, NULL);
    for (int tick = 0; tick < 60; tick++) {
        assert_true(tick != 40 || tern_save(play.app, "half.yaml"));
        run_frame(&play, tick < 40 ? TOMB_KEY_FORWARD : TOMB_KEY_LEFT);
    }
    assert_true(tern_load(play.app, "half.yaml"));
    tomb_play_reopen(&play);
    const int time = run_to_the_exit(&play, 0);
    assert_near(ticks_of(&play, TOMB_BEST_RUN), time, 1e-6);
    assert_near(tern_ghost_length(tomb_run(play.world, TOMB_BEST_RUN)) * 30, time - 1, 1e-6);
    tomb_play_end(&play);

    for (int idle = 0; idle <= 60; idle += 60) {
        play = open_track(6, false, NULL);
        for (int tick = 0; tick < idle; tick++) {
            run_frame(&play, 0);
        }
        assert_true(tern_load(play.app, "half.yaml"));
        tomb_play_reopen(&play);
        run_to_the_exit(&play, 0);
        assert_null(tomb_run(play.world, TOMB_BEST_RUN));
        tomb_play_end(&play);
    }
}

TEST(a_run_goes_to_another_player_as_one_file)
{
    TombPlay play = open_track(6, false, NULL);
    assert_false(tomb_run_export(play.world, "é/run.ghost"));
    assert_error_contains("no best run");
    const int time = run_to_the_exit(&play, 0);
    strcpy(tern_edit_resource(play.world, TombRaceOptions)->name, "First");
    assert_true(tomb_run_export(play.world, "é/run.ghost"));
    TernGhost *foreign = tern_ghost_load(NULL, "é/run.ghost");
    tern_ghost_set_info(foreign, &(TernGhostInfo){.course = "../elsewhere"});
    assert_true(tern_ghost_save(foreign, "foreign.ghost"));
    const double seconds = (double)time / TOMB_TICK_RATE;
    const char *course = tern_ghost_info(tomb_run(play.world, TOMB_BEST_RUN)).course;
    // Only the last is her own earlier run.
    const TernGhostInfo others[] = {{"Second", course, seconds + 1},
                                    {"First", course, seconds - 0.1},
                                    {"First", "0000000000000001", seconds + 1},
                                    {"First", course, seconds + 1}};
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        tern_ghost_set_info(foreign, &others[i]);
        assert_true(tern_ghost_save(foreign, "there.ghost"));
        assert_int_equal(tomb_run_export(play.world, "there.ghost"), i + 1 == TERN_COUNT(others));
    }
    put_text("diary.txt", "dear");
    assert_false(tomb_run_export(play.world, "diary.txt"));
    assert_error_contains("diary.txt: it is there already");
    setenv("HOME", "/nowhere/zoë", 1);
    char *typed = tomb_run_path("~/runs/a.ghost");
    assert_string_equal(typed, "/nowhere/zoë/runs/a.ghost");
    tern_free(typed);
    tern_ghost_destroy(foreign);
    tomb_play_end(&play);

    play = open_track(7, false, FLAGS("--ghosts", "theirs"));
    put_text("bad.ghost", "no zip");
    assert_false(tomb_run_import(play.world, "bad.ghost"));
    assert_error_contains("bad.ghost");
    assert_false(tomb_run_import(play.world, "foreign.ghost"));
    assert_error_contains("foreign.ghost: this is a ghost of another game");
    assert_true(tomb_run_import(play.world, "é/run.ghost"));
    assert_null(tomb_run(play.world, TOMB_RIVAL_RUN));
    tomb_play_end(&play);

    for (int by_flag = 0; by_flag < 2; by_flag++) {
        play = open_track(6, false, by_flag ? FLAGS("--ghost", "é/run.ghost") : FLAGS("--ghosts", "theirs"));
        run_frame(&play, 0);
        assert_near(ticks_of(&play, TOMB_RIVAL_RUN), time, 1e-3);
        assert_string_equal(ghosts_seen(&play).name, "First");
        assert_null(tomb_run(play.world, TOMB_BEST_RUN));
        tomb_play_end(&play);
    }
}

int test_runs(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_a_faster_run_replaces_the_best_which_is_kept_for_the_next_program),
        scratch_test(the_ghost_is_where_she_was_at_the_same_time_of_the_level),
        scratch_test(a_run_survives_a_load_of_its_own_save_but_a_part_is_no_run),
        scratch_test(a_run_goes_to_another_player_as_one_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
