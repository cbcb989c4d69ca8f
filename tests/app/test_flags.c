// The command line and exit statuses.
#include "program.h"
#include "support/scratch.h"

#include <inttypes.h>

TEST(wrong_usage_names_the_flag_runs_nothing_and_exits_with_two)
{
    static const char *const rows[][2] = {
        {"--tick 3", "unknown flag \"--tick\""},
        {"-x", "unknown flag \"-x\""},
        {"level.map", "unexpected argument \"level.map\""},
        {"-- --ticks", "unexpected argument \"--ticks\""},
        {"--ticks", "--ticks needs a value: --ticks N"},
        {"--ticks=", "--ticks needs a value"},
        {"--ticks --hash", "--ticks needs a value"},
        {"--ticks ten", "--ticks takes a whole number from 0 to 9223372036854775807, not \"ten\""},
        {"--ticks -1", "not \"-1\""},
        {"--ticks 1.5", "not \"1.5\""},
        {"--ticks 9223372036854775808", "not \"9223372036854775808\""},
        {"--threads 0", "--threads takes a whole number from 1 to 256, not \"0\""},
        {"--threads 257", "not \"257\""},
        {"--seed -1", "--seed takes a whole number from 0 to 18446744073709551615"},
        {"--seed 18446744073709551616", "not \"18446744073709551616\""},
        {"--size 640", "--size takes WxH"},
        {"--size 0x480", "not \"0x480\""},
        {"--size 640x16385", "each from 1 to 16384"},
        {"--size 640x480x2", "not \"640x480x2\""},
        {"--screenshot", "--screenshot needs a value: --screenshot FILE.png"},
        {"--schedule", "--schedule needs a value"},
        {"--trace", "--trace needs a value"},
        {"--headless=yes", "--headless takes no value"},
        {"--hash=1", "--hash takes no value"},
        {"--check=1", "--check takes no value"},
        {"--ambiguities=1", "--ambiguities takes no value"},
        {"--simulation-only --screenshot a.png", "--screenshot needs the renderer"},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        TernApp *app = app_with_flags(rows[i][0]);
        mark(app, "start", .stage = TERN_STARTUP);
        mark(app, "end", .stage = TERN_TEARDOWN);
        const Outcome outcome = run_app(app);
        assert_contains(outcome.log, rows[i][1]);
        assert_contains(outcome.log, "rocket --help lists the flags");
        assert_int_equal(outcome.status, 2);
        assert_string_equal(outcome.output, "");
        assert_journal("");
    }
}

TEST(help_lists_every_flag_and_runs_nothing)
{
    TernApp *app = app_with_flags("--help --ticks x");
    tern_app_switch(app, "--god", "never die");
    tern_app_argument(app, "LEVEL", true, "what to play");
    mark(app, "start", .stage = TERN_STARTUP);
    const Outcome outcome = run_app(app);
    assert_int_equal(outcome.status, 0);
    static const char *const parts[] = {"Usage: rocket LEVEL [flags]",
                                        "--headless",
                                        "--ticks N",
                                        "--threads N",
                                        "--seed N",
                                        "--size WxH",
                                        "--screenshot FILE.png",
                                        "--hash",
                                        "--simulation-only",
                                        "--check",
                                        "--ambiguities",
                                        "--schedule FILE.dot",
                                        "--trace FILE.json",
                                        "--god",
                                        "never die",
                                        "what to play"};
    for (size_t i = 0; i < TERN_COUNT(parts); i++) {
        assert_contains(outcome.output, parts[i]);
    }
    assert_string_equal(outcome.log, "");
    assert_journal("");
}

TEST(flags_reach_the_options_and_the_last_one_wins)
{
    TernApp *app = app_with_flags("--size=640X480 --seed 18446744073709551615 --ticks 1 --ticks=+7 --screenshot=é.png");
    assert_ok(tern_app_start(app));
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    assert_int_equal(options->width, 640);
    assert_int_equal(options->height, 480);
    assert_int_equal(options->ticks, 7);
    assert_string_equal(options->screenshot, "é.png");
    assert_false(options->headless);
    assert_int_equal(tern_resource(tern_app_world(app), TernTime)->seed, UINT64_MAX);
    tern_app_destroy(app);

    app = app_with_flags("--simulation-only");
    assert_true(tern_resource(tern_app_world(app), TernOptions)->headless);
    tern_app_destroy(app);
}

TEST(a_game_has_flags_and_arguments_of_its_own)
{
    TernApp *app = app_with_flags("caves --lives -3 --god --name Ada -2.5 -- --odd");
    assert_true(tern_app_switch(app, "--god", NULL));
    assert_false(tern_app_switch(app, "--go", NULL));
    assert_int_equal(tern_app_number(app, "--lives", 5, -9, 9, NULL), -3);
    assert_int_equal(tern_app_number(app, "--ammo", 5, 0, 9, NULL), 5);
    assert_string_equal(tern_app_flag(app, "--name", "NAME", NULL), "Ada");
    assert_string_equal(tern_app_argument(app, "LEVEL", true, NULL), "caves");
    assert_string_equal(tern_app_argument(app, "OFFSET", true, NULL), "-2.5");
    assert_string_equal(tern_app_argument(app, "FILE", true, NULL), "--odd");
    assert_null(tern_app_argument(app, "MORE", false, NULL));
    assert_ok(tern_app_start(app));
    tern_app_destroy(app);

    app = app_with_flags("");
    assert_null(tern_app_argument(app, "LEVEL", true, NULL));
    const Outcome outcome = run_app(app);
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.log, "LEVEL is missing");
}

TERN_SYSTEM(note_last_frame, res(TernFrame, frame), res(TernTime, time))
{
    if (frame->last) {
        note("last:%d", (int)time->tick);
    }
}

TEST(ticks_ends_the_run_after_exactly_so_many)
{
    static const char *const rows[][2] = {
        {"--headless --ticks 0", "last:0"}, {"--headless --ticks 3", "t t t last:3"}, {"--ticks 3", "t t t last:3"}};
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        TernApp *app = app_with_flags(rows[i][0]);
        mark(app, "t");
        tern_add_system(app, note_last_frame, .stage = TERN_FRAME_DRAW);
        assert_int_equal(run_app(app).status, 0);
        assert_journal(rows[i][1]);
    }
}

TERN_SYSTEM(roll, write_res(Score, score), random(random))
{
    score->value = (int)tern_random_below(random, 1u << 30);
}

static TernApp *dice(const char *flags)
{
    TernApp *app = app_with_flags(flags);
    tern_set_resource(tern_app_world(app), (Score));
    tern_add_system(app, roll);
    return app;
}

TEST(hash_prints_the_final_state_which_follows_the_seed)
{
    TernApp *app = dice("--seed 5");
    run_ticks(app, 4);
    char line[32];
    snprintf(line, sizeof line, "%016" PRIx64 "\n", tern_world_hash(tern_app_world(app)));
    const int score = score_of(app);
    tern_app_destroy(app);
    assert_string_equal(run_app(dice("--headless --ticks 4 --hash --seed 5 --threads 3")).output, line);

    app = dice("--seed 6");
    run_ticks(app, 4);
    assert_int_not_equal(score_of(app), score);
    tern_app_destroy(app);
}

TERN_SYSTEM(quit_with_three, world(world))
{
    tern_quit(world, 3);
    tern_quit(world, 0);
}

TERN_SYSTEM(give_up, world(world))
{
    tern_fail(world, "cannot save");
}

TEST(the_exit_status_is_the_highest_given_and_one_for_a_failure)
{
    TernApp *app = app_with_flags("--headless");
    tern_add_system(app, quit_with_three);
    assert_int_equal(run_app(app).status, 3);

    static const char *const stages[] = {TERN_STARTUP, TERN_UPDATE, TERN_FRAME_DRAW, TERN_TEARDOWN};
    for (size_t i = 0; i < TERN_COUNT(stages); i++) {
        app = app_with_flags("--headless --ticks 2");
        tern_add_system(app, give_up, .stage = stages[i]);
        mark(app, "end", .stage = TERN_TEARDOWN);
        const Outcome outcome = run_app(app);
        assert_int_equal(outcome.status, 1);
        assert_string_equal(outcome.log, "cannot save");
        assert_journal("end");
    }

    app = app_with_flags("--headless --hash");
    mark(app, "a", .after = {"nobody"});
    const Outcome outcome = run_app(app);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.log, "\"nobody\"");
    assert_string_equal(outcome.output, "");
}

TERN_SYSTEM(quit_while_drawing, world(world))
{
    tern_quit(world, 0);
}

TEST(a_screenshot_gets_a_last_frame_however_the_app_ends)
{
    TernApp *app = app_with_flags("--headless --screenshot a.png");
    tern_add_system(app, note_last_frame, .stage = TERN_FRAME_DRAW);
    tern_add_system(app, quit_while_drawing, .stage = TERN_FRAME_PRESENT);
    assert_int_equal(run_app(app).status, 0);
    assert_journal("last:0");

    const Outcome outcome = run_app(app_with_flags("--headless --screenshot a.png"));
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.log, "--screenshot needs a renderer");
}

TEST(a_failed_teardown_system_does_not_cost_the_others_theirs)
{
    TernApp *app = app_with_flags("--headless --ticks 1");
    tern_add_system(app, give_up, .stage = TERN_TEARDOWN, .presentation = true);
    mark(app, "end", .stage = TERN_TEARDOWN);
    assert_int_equal(run_app(app).status, 1);
    assert_journal("end");
}

TEST(a_tool_reads_its_line_by_the_same_rules)
{
    const char *file = NULL, *size = "9";
    bool json = true;
    int status = -1;
    TernToolDesc desc = {
        4,
        (char *[]){"tool", "--size", "-3", "a.glb"},
        "Usage\n",
        {{"FILE", .value = &file, .required = true}, {"--size", .value = &size}, {"--json", .given = &json}}};
    assert_true(tern_tool_read(&desc, &status) && !json);
    assert_string_equal(file, "a.glb");
    assert_string_equal(size, "-3");
    desc.argv = (char *[]){"tool", "--json", "--", "--size"};
    assert_true(tern_tool_read(&desc, &status) && json);
    assert_string_equal(file, "--size");
    desc.argv = (char *[]){"tool", "--json=1", "--jsno", "--size"};
    catch_log();
    assert_false(tern_tool_read(&desc, &status));
    assert_contains(caught_log(), "--size needs a value: --size VALUE\n--json takes no value\nFILE is missing\n"
                                  "unknown flag \"--jsno\"");
    assert_int_equal(status, 2);
    desc.argv[1] = "--help";
    assert_true(!tern_tool_read(&desc, &status) && status == 0);
}

int test_flags(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(wrong_usage_names_the_flag_runs_nothing_and_exits_with_two),
        scratch_test(help_lists_every_flag_and_runs_nothing),
        scratch_test(flags_reach_the_options_and_the_last_one_wins),
        scratch_test(a_game_has_flags_and_arguments_of_its_own),
        scratch_test(ticks_ends_the_run_after_exactly_so_many),
        scratch_test(hash_prints_the_final_state_which_follows_the_seed),
        scratch_test(the_exit_status_is_the_highest_given_and_one_for_a_failure),
        scratch_test(a_screenshot_gets_a_last_frame_however_the_app_ends),
        scratch_test(a_failed_teardown_system_does_not_cost_the_others_theirs),
        cmocka_unit_test(a_tool_reads_its_line_by_the_same_rules),
    };
    return cmocka_run_group_tests_name("flags", tests, NULL, NULL);
}
