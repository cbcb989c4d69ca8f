// Loops inside a tick.
#include "fixtures.h"

TERN_RESOURCE(Servo, (int, value), (int, goal), (int, rounds));

TERN_CONDITION(is_off_goal, res(Servo, servo))
{
    return servo->value != servo->goal;
}

TERN_SYSTEM(nudge, write_res(Servo, servo))
{
    servo->value += servo->goal > servo->value ? 1 : -1;
}

TERN_SYSTEM(count_round, write_res(Servo, servo))
{
    servo->rounds++;
}

TERN_SYSTEM(show_servo, res(Servo, servo))
{
    note("%d", servo->value);
}

static Servo *add_servo(TernApp *app, TernLoopDesc loop, int goal)
{
    loop.name = "seek";
    tern_app_add_loop(app, &loop);
    tern_add_pipeline(app, .name = "servo", .stages = {"Move", "Count"}, .cancellable = {"Move"}, .loop = "seek");
    tern_add_system(app, is_off_goal, .decides = "servo");
    tern_add_system(app, nudge, .at = {"servo.Move"});
    tern_add_system(app, count_round, .at = {"servo.Count"});
    tern_set_resource(tern_app_world(app), (Servo, .goal = goal));
    return tern_edit_resource(tern_app_world(app), Servo);
}

APP_TEST(a_loop_runs_to_its_end_within_one_tick)
{
    Servo *servo = add_servo(app, (TernLoopDesc){0}, 10);
    run_ticks(app, 1);
    assert_int_equal(servo->value, 10);
    servo->goal = -5;
    run_ticks(app, 1);
    assert_int_equal(servo->value, -5);
}

TERN_CONDITION(is_early, res(Servo, servo))
{
    return servo->rounds < 5;
}

APP_TEST(a_loop_ends_with_a_round_in_which_every_pipeline_cancels)
{
    const Servo *servo = add_servo(app, (TernLoopDesc){0}, 2);
    tern_add_pipeline(app, .name = "second", .cancellable = {"Read"}, .loop = "seek");
    tern_add_system(app, is_early, .decides = "second", .before = {"count_round"});
    mark(app, "x", .at = {"second.Read"});
    run_ticks(app, 1);
    assert_journal("x x x x x");
    assert_int_equal(servo->value, 2);
    assert_int_equal(servo->rounds, 6);
}

APP_TEST(nothing_in_a_loop_runs_if_its_entry_condition_cancels)
{
    const Servo *servo = add_servo(app, (TernLoopDesc){.when = on_odd_ticks}, 3);
    run_ticks(app, 1);
    assert_int_equal(servo->rounds, 4);
    run_ticks(app, 1);
    assert_int_equal(servo->rounds, 4);
    run_ticks(app, 1);
    assert_int_equal(servo->rounds, 5);
}

APP_TEST(an_outer_pipeline_stays_at_its_stage_until_the_loop_ends)
{
    tern_add_pipeline(app, .name = "outer");
    tern_add_system(app, show_servo, .at = {"outer.Clear"});
    add_servo(app, (TernLoopDesc){0}, 3);
    loose(app, "inner", .at = {"outer.Read", "servo.Move"});
    tern_add_system(app, show_servo, .at = {"outer.Write"});
    run_ticks(app, 1);
    assert_journal("0 inner inner inner 3");
}

TERN_CONDITION(has_goals_left, res(Score, score))
{
    return score->value < 3;
}

TERN_SYSTEM(next_goal, write_res(Score, score), write_res(Servo, servo))
{
    servo->goal += ++score->value;
}

APP_TEST(an_inner_loop_runs_to_its_end_in_each_outer_round)
{
    tern_set_resource(world, (Score));
    add_servo(app, (TernLoopDesc){.loop = "plan"}, 0);
    tern_add_loop(app, .name = "plan");
    tern_add_pipeline(app, .name = "goals", .cancellable = {"Write", "Read"}, .loop = "plan");
    tern_add_system(app, has_goals_left, .decides = "goals");
    tern_add_system(app, next_goal, .at = {"goals.Write"}, .before = {"seek"});
    tern_add_system(app, show_servo, .at = {"goals.Read"}, .after = {"seek"});
    run_ticks(app, 1);
    assert_journal("1 3 6");
}

APP_TEST(a_system_cannot_span_sibling_loops)
{
    tern_add_loop(app, .name = "left");
    tern_add_loop(app, .name = "right");
    tern_add_pipeline(app, .name = "a", .loop = "left");
    tern_add_pipeline(app, .name = "b", .loop = "right");
    mark(app, "both", .at = {"a.Read", "b.Read"});
    assert_refused(tern_app_start(app), "system both", "\"left\" and \"right\"", "neither is inside the other");
}

APP_TEST(a_loop_stops_at_its_limit_and_warns_once)
{
    const Servo *servo = add_servo(app, (TernLoopDesc){.limit = 4}, 100);
    catch_log();
    run_ticks(app, 2);
    assert_string_equal(caught_log(),
                        "loop seek was stopped at its limit of 4 rounds, with pipeline servo still running");
    assert_int_equal(servo->value, 8);
}

TERN_SYSTEM(split_hits, commands(world), receive(Hit, hits, count), send(Hit))
{
    note("%zu", count);
    for (size_t i = 0; i < count; i++) {
        tern_spawn(world, (Enemy));
        for (int k = 0; k < 2 && hits[i].value > 0; k++) {
            tern_send(world, (Hit, .value = hits[i].value - 1));
        }
    }
}

TERN_SYSTEM(first_hit, world(world), send(Hit))
{
    tern_send(world, (Hit, .value = 3));
}

APP_TEST(a_queue_in_a_loop_repeats_until_it_is_empty)
{
    tern_add_system(app, split_hits);
    tern_add_system(app, first_hit);
    tern_add_loop(app, .name = "spread");
    tern_add_queue(app, Hit, "spread");
    run_ticks(app, 2);
    assert_journal("1 2 4 8 1 2 4 8");
    assert_int_equal(entity_count(app), 2 * 15);
}

APP_TEST(a_system_cannot_be_ordered_against_its_own_loop)
{
    tern_add_loop(app, .name = "settle");
    mark(app, "inner", .loop = "settle", .after = {"settle"});
    assert_refused(tern_app_start(app), "system inner is to run after the loop \"settle\", but it is inside that loop");
}

APP_TEST(a_loop_cannot_reach_from_the_tick_into_the_frame)
{
    tern_add_loop(app, .name = "outer");
    tern_add_loop(app, .name = "inner", .loop = "outer", .stage = TERN_FRAME_DRAW);
    tern_add_loop(app, .name = "drawing", .stage = TERN_FRAME_DRAW);
    tern_add_queue(app, Hit, "drawing");
    assert_refused(tern_app_start(app), "loop inner: it is in the loop \"outer\", which runs in another stage",
                   "the queue Hit is simulation data, so its loop \"drawing\" must run in a tick stage");
}

int test_loops(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_runs_to_its_end_within_one_tick),
        cmocka_unit_test(a_loop_ends_with_a_round_in_which_every_pipeline_cancels),
        cmocka_unit_test(nothing_in_a_loop_runs_if_its_entry_condition_cancels),
        cmocka_unit_test(an_outer_pipeline_stays_at_its_stage_until_the_loop_ends),
        cmocka_unit_test(an_inner_loop_runs_to_its_end_in_each_outer_round),
        cmocka_unit_test(a_system_cannot_span_sibling_loops),
        cmocka_unit_test(a_loop_stops_at_its_limit_and_warns_once),
        cmocka_unit_test(a_queue_in_a_loop_repeats_until_it_is_empty),
        cmocka_unit_test(a_system_cannot_be_ordered_against_its_own_loop),
        cmocka_unit_test(a_loop_cannot_reach_from_the_tick_into_the_frame),
    };
    return cmocka_run_group_tests_name("loops", tests, NULL, NULL);
}
