// Stages, and the app's life from startup to teardown.
#include "fixtures.h"

static const char *stages_of(TernApp *app, const char *from, const char *to)
{
    bool inside = false;
    for (size_t i = 0; tern_app_stage_at(app, i); i++) {
        const char *name = tern_app_stage_at(app, i);
        inside |= strcmp(name, from) == 0;
        if (inside) {
            note("%s", name);
        }
        inside &= strcmp(name, to) != 0;
    }
    return journal();
}

TEST(startup_and_teardown_run_once_around_the_ticks)
{
    TernApp *app = new_app();
    static const char *const stages[] = {TERN_TEARDOWN,   TERN_LAST,  TERN_POST_UPDATE, TERN_UPDATE,
                                         TERN_PRE_UPDATE, TERN_FIRST, TERN_STARTUP};
    for (size_t i = 0; i < TERN_COUNT(stages); i++) {
        loose(app, stages[i], .stage = stages[i]);
    }
    run_ticks(app, 2);
    tern_app_destroy(app);
    assert_journal("Startup First PreUpdate Update PostUpdate Last First PreUpdate Update PostUpdate Last Teardown");
}

APP_TEST(a_frame_reads_input_then_ticks_then_draws)
{
    loose(app, "present", .stage = TERN_FRAME_PRESENT);
    loose(app, "draw", .stage = TERN_FRAME_DRAW);
    loose(app, "prepare", .stage = TERN_FRAME_PREPARE);
    loose(app, "update", .stage = TERN_FRAME_UPDATE);
    loose(app, "tick");
    loose(app, "input", .stage = TERN_FRAME_INPUT);
    assert_ok(tern_app_frame(app, 2.0 / 60));
    assert_journal("input tick tick update prepare draw present");
}

APP_TEST(a_system_without_a_stage_runs_in_update)
{
    loose(app, "post", .stage = TERN_POST_UPDATE);
    loose(app, "plain");
    loose(app, "pre", .stage = TERN_PRE_UPDATE);
    assert_int_equal(tern_app_system_count(app, TERN_UPDATE), 1);
    run_ticks(app, 1);
    assert_journal("pre plain post");
}

APP_TEST(custom_stages_are_ordered_by_before_and_after)
{
    tern_add_stage(app, .name = "2");
    tern_add_stage(app, .name = "3", .after = {"2"});
    tern_add_stage(app, .name = "1", .before = {"2"});
    assert_string_equal(stages_of(app, TERN_FIRST, TERN_LAST), "First PreUpdate Update 1 2 3 PostUpdate Last");
    loose(app, "c", .stage = "3");
    loose(app, "b", .stage = "2");
    loose(app, "a", .stage = "1");
    run_ticks(app, 1);
    assert_journal("a b c");
}

APP_TEST(a_chain_of_stages_stays_beside_what_it_names)
{
    tern_add_stage(app, .name = "y", .after = {"x"});
    tern_add_stage(app, .name = "x", .before = {TERN_POST_UPDATE});
    tern_add_stage(app, .name = "c", .after = {TERN_PRE_UPDATE});
    tern_add_stage(app, .name = "b", .before = {"c"});
    tern_add_stage(app, .name = "a", .before = {"b"});
    assert_string_equal(stages_of(app, TERN_FIRST, TERN_LAST), "First PreUpdate a b c Update x y PostUpdate Last");
}

APP_TEST(a_stage_ordered_against_the_frame_runs_in_frames)
{
    tern_add_stage(app, .name = "Overlay", .after = {TERN_FRAME_DRAW});
    loose(app, "present", .stage = TERN_FRAME_PRESENT);
    loose(app, "overlay", .stage = "Overlay");
    loose(app, "draw", .stage = TERN_FRAME_DRAW);
    run_ticks(app, 1);
    assert_journal("");
    assert_ok(tern_app_frame(app, 0));
    assert_journal("draw overlay present");
}

APP_TEST(no_stage_comes_before_first_or_after_last)
{
    assert_ok(tern_add_stage(app, .name = "Early", .before = {TERN_FIRST}));
    assert_ok(tern_add_stage(app, .name = "Late", .after = {TERN_LAST}));
    assert_refused(tern_app_start(app), "stage \"Early\" cannot come before First",
                   "stage \"Late\" cannot come after Last", "between First and Last");
}

APP_TEST(a_stage_cannot_be_added_twice)
{
    assert_ok(tern_add_stage(app, .name = "Physics"));
    assert_refused(tern_add_stage(app, .name = "Physics"), "a stage named \"Physics\" already");
    assert_refused(tern_add_stage(app, .name = TERN_FIRST), "a stage named \"First\" already");
    assert_refused(tern_add_stage(app, .name = TERN_LAST), "a stage named \"Last\" already");
    assert_refused(tern_app_start(app), "Physics", "First", "Last");
}

APP_TEST(a_system_for_an_unknown_stage_is_refused_at_once)
{
    assert_refused(mark(app, "move", .stage = "Updat"), "system move", "\"Updat\"", "no such stage");
    assert_refused(tern_app_step(app), "\"Updat\"");
    assert_journal("");
}

APP_TEST(a_refusal_after_the_start_leaves_the_app_running)
{
    mark(app, "a");
    run_ticks(app, 1);
    assert_refused(mark(app, "b", .stage = "Updat"), "\"Updat\"");
    assert_ok(mark(app, "c", .before = {"a"}));
    run_ticks(app, 1);
    assert_journal("a c a");
}

APP_TEST(stages_and_systems_can_be_counted_and_a_stage_may_be_empty)
{
    const int built_in = tern_app_system_count(app, NULL);
    tern_add_stage(app, .name = "Empty");
    mark(app, "a");
    mark(app, "b");
    mark(app, "c", .stage = TERN_LAST);
    assert_int_equal(tern_app_system_count(app, "Empty"), 0);
    assert_int_equal(tern_app_system_count(app, TERN_UPDATE), 2);
    assert_int_equal(tern_app_system_count(app, TERN_LAST), 1);
    assert_int_equal(tern_app_system_count(app, "Missing"), -1);
    assert_int_equal(tern_app_system_count(app, NULL), built_in + 3);
    assert_string_equal(stages_of(app, TERN_STARTUP, TERN_TEARDOWN),
                        "Startup FrameInput First PreUpdate Update Empty PostUpdate Last FrameUpdate FramePrepare "
                        "FrameDraw FramePresent Teardown");
    run_ticks(app, 1);
    assert_journal("a b c");
}

static void step_twice(TernApp *app, void *user)
{
    note("%s", (const char *)user);
    run_ticks(app, 2);
}

TERN_SYSTEM(quit_now, world(world))
{
    tern_quit(world, 0);
}

TEST(the_runner_can_be_replaced_and_restored)
{
    TernApp *app = new_app();
    mark(app, "start", .stage = TERN_STARTUP);
    mark(app, "tick");
    mark(app, "end", .stage = TERN_TEARDOWN);
    tern_app_set_runner(app, step_twice, "runner");
    assert_int_equal(tern_app_run(app), 0);
    assert_journal("start runner tick tick end");

    app = app_with((TernAppDesc){.headless = true});
    mark(app, "tick");
    tern_add_system(app, quit_now);
    tern_app_set_runner(app, step_twice, "runner");
    tern_app_set_runner(app, NULL, NULL);
    assert_int_equal(tern_app_run(app), 0);
    assert_journal("tick");
}

TEST(quitting_lets_the_frame_finish)
{
    TernApp *app = app_with((TernAppDesc){.headless = true});
    tern_add_system(app, quit_now, .stage = TERN_FIRST);
    mark(app, "last", .stage = TERN_LAST);
    mark(app, "draw", .stage = TERN_FRAME_DRAW);
    mark(app, "end", .stage = TERN_TEARDOWN);
    assert_int_equal(tern_app_run(app), 0);
    // No time passes before the first frame, so it has no tick.
    assert_journal("draw last draw end");
}

TEST(quitting_in_startup_runs_no_tick_but_the_teardown)
{
    TernApp *app = app_with((TernAppDesc){.headless = true});
    tern_add_system(app, quit_now, .stage = TERN_STARTUP);
    mark(app, "tick");
    mark(app, "draw", .stage = TERN_FRAME_DRAW);
    mark(app, "end", .stage = TERN_TEARDOWN);
    assert_int_equal(tern_app_run(app), 0);
    assert_journal("end");
}

TEST(a_late_mistake_does_not_cost_the_teardown)
{
    TernApp *app = new_app();
    mark(app, "end", .stage = TERN_TEARDOWN);
    run_ticks(app, 1);
    mark(app, "late", .after = {"nobody"});
    assert_refused(tern_app_step(app), "\"nobody\"");
    tern_app_destroy(app);
    assert_journal("end");
}

TEST(an_app_that_never_started_has_no_teardown)
{
    TernApp *app = new_app();
    mark(app, "end", .stage = TERN_TEARDOWN);
    tern_app_destroy(app);
    assert_journal("");
}

int test_stages(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(startup_and_teardown_run_once_around_the_ticks),
        cmocka_unit_test(a_frame_reads_input_then_ticks_then_draws),
        cmocka_unit_test(a_system_without_a_stage_runs_in_update),
        cmocka_unit_test(custom_stages_are_ordered_by_before_and_after),
        cmocka_unit_test(a_chain_of_stages_stays_beside_what_it_names),
        cmocka_unit_test(a_stage_ordered_against_the_frame_runs_in_frames),
        cmocka_unit_test(no_stage_comes_before_first_or_after_last),
        cmocka_unit_test(a_stage_cannot_be_added_twice),
        cmocka_unit_test(a_system_for_an_unknown_stage_is_refused_at_once),
        cmocka_unit_test(a_refusal_after_the_start_leaves_the_app_running),
        cmocka_unit_test(stages_and_systems_can_be_counted_and_a_stage_may_be_empty),
        cmocka_unit_test(the_runner_can_be_replaced_and_restored),
        cmocka_unit_test(quitting_lets_the_frame_finish),
        cmocka_unit_test(quitting_in_startup_runs_no_tick_but_the_teardown),
        cmocka_unit_test(a_late_mistake_does_not_cost_the_teardown),
        cmocka_unit_test(an_app_that_never_started_has_no_teardown),
    };
    return cmocka_run_group_tests_name("stages", tests, NULL, NULL);
}
