// Pipelines, cancelling and queues.
#include "fixtures.h"

APP_TEST(pipelines_with_the_same_stages_advance_apart)
{
    TernPipelineDesc kind = {.stages = {"Fill", "Use"}};
    kind.name = "a";
    tern_app_add_pipeline(app, &kind);
    kind.name = "b";
    tern_app_add_pipeline(app, &kind);
    loose(app, "use_b", .at = {"b.Use"});
    loose(app, "fill_b", .at = {"b.Fill"}, .after = {"use_a"});
    loose(app, "use_a", .at = {"a.Use"});
    loose(app, "fill_a", .at = {"a.Fill"});
    run_ticks(app, 1);
    assert_journal("fill_a use_a fill_b use_b");
}

APP_TEST(each_stage_of_a_pipeline_ends_before_the_next_and_runs_once_a_tick)
{
    for (int i = 0; i < 3; i++) {
        loose(app, "C", .at = {"data.Clear"});
        loose(app, "R", .at = {"data.Read"});
        loose(app, "W", .at = {"data.Write"});
    }
    tern_add_pipeline(app, .name = "data");
    for (int tick = 0; tick < 50; tick++) {
        run_ticks(app, 1);
        assert_journal("W W W R R R C C C");
    }
}

APP_TEST(a_system_at_several_pipelines_waits_for_all_and_holds_all)
{
    tern_add_pipeline(app, .name = "a");
    tern_add_pipeline(app, .name = "b");
    loose(app, "after", .at = {"a.Clear"});
    loose(app, "after", .at = {"b.Clear"});
    loose(app, "both", .at = {"a.Read", "b.Read"});
    loose(app, "before", .at = {"a.Write"});
    loose(app, "before", .at = {"b.Write"});
    for (int tick = 0; tick < 50; tick++) {
        run_ticks(app, 1);
        assert_journal("before before both after after");
    }
}

APP_TEST(a_stage_of_a_pipeline_leaves_its_systems_to_registration)
{
    tern_add_pipeline(app, .name = "data");
    mark(app, "y", .at = {"data.Read"});
    mark(app, "x", .at = {"data.Read"});
    run_ticks(app, 2);
    assert_journal("y x y x");
    char *report = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
    assert_contains(report, "y runs before x only by registration");
    tern_free(report);
}

APP_TEST(empty_stages_pipelines_and_loops_are_passed_through)
{
    tern_add_loop(app, .name = "idle");
    tern_add_pipeline(app, .name = "unused", .loop = "idle");
    tern_add_pipeline(app, .name = "data");
    loose(app, "clear", .at = {"data.Clear"});
    loose(app, "write", .at = {"data.Write"});
    run_ticks(app, 2);
    assert_journal("write clear write clear");
}

TERN_SYSTEM(raise_score, write_res(Score, score))
{
    score->value++;
}

TERN_SYSTEM(show_score, res(Score, score))
{
    note("%d", score->value);
}

APP_TEST(a_pipeline_may_start_at_any_stage_and_wraps_round)
{
    tern_set_resource(world, (Score));
    tern_add_pipeline(app, .name = "score", .start = "Read");
    tern_add_system(app, raise_score, .at = {"score.Write"});
    tern_add_system(app, show_score, .at = {"score.Read"});
    run_ticks(app, 3);
    assert_journal("0 1 2");
}

APP_TEST(contradictory_stages_tell_the_stuck_from_those_never_reached)
{
    tern_add_pipeline(app, .name = "A", .stages = {"1", "2", "3"});
    tern_add_pipeline(app, .name = "B", .stages = {"1", "2"});
    mark(app, "X", .at = {"A.1", "B.2"});
    mark(app, "Y", .at = {"A.2", "B.1"});
    mark(app, "Z", .at = {"A.3"});
    mark(app, "unaffected");
    assert_refused(tern_app_start(app), "X -> [A.2]", "[A.2] -> Y", "Y -> [B.2]", "[B.2] -> X",
                   "not in it, but waiting for it: Z");
    assert_null(strstr(tern_error(), "unaffected"));
}

APP_TEST(a_system_moves_to_the_stage_that_its_pipeline_needs)
{
    tern_add_pipeline(app, .name = "data");
    mark(app, "clear", .at = {"data.Clear"});
    mark(app, "read", .at = {"data.Read"}, .stage = TERN_LAST);
    mark(app, "write", .at = {"data.Write"});
    mark(app, "post", .stage = TERN_POST_UPDATE);
    run_ticks(app, 1);
    assert_journal("write post read clear");
    assert_int_equal(tern_app_system_count(app, TERN_LAST), 2);
}

TERN_ALIAS(WaveTimer, float);
TERN_ALIAS(BonusTimer, float);

TERN_SYSTEM(run_timers, write_res(WaveTimer, wave), write_res(BonusTimer, bonus))
{
    *wave += 1;
    *bonus -= 0.5f;
}

APP_TEST(two_pieces_of_data_may_have_one_type_and_no_entity)
{
    tern_set_resource(world, copy(WaveTimer, 0));
    tern_set_resource(world, copy(BonusTimer, 10));
    tern_add_system(app, run_timers);
    run_ticks(app, 4);
    assert_near(*tern_resource(world, WaveTimer), 4, 0);
    assert_near(*tern_resource(world, BonusTimer), 8, 0);
    assert_int_equal(entity_count(app), 0);
}

TERN_CONDITION(ask)
{
    note("ask");
    return true;
}

APP_TEST(a_condition_is_asked_after_the_earlier_stages)
{
    tern_add_pipeline(app, .name = "data", .cancellable = {"Read"});
    loose(app, "read", .at = {"data.Read"});
    tern_add_system(app, ask, .decides = "data");
    loose(app, "write", .at = {"data.Write"});
    run_ticks(app, 1);
    assert_journal("write ask read");
}

APP_TEST(a_second_condition_for_a_pipeline_is_refused)
{
    tern_add_pipeline(app, .name = "data", .cancellable = {"Read"});
    tern_add_system(app, ask, .decides = "data");
    tern_add_system(app, never, .decides = "data", .name = "rival");
    assert_refused(tern_app_start(app), "system rival", "pipeline \"data\" is decided by ask already");
}

APP_TEST(cancelling_skips_only_cancellable_stages_and_is_decided_each_tick)
{
    tern_add_pipeline(app, .name = "data", .cancellable = {"Read"});
    tern_add_system(app, on_odd_ticks, .decides = "data");
    loose(app, "W", .at = {"data.Write"});
    loose(app, "R", .at = {"data.Read"});
    loose(app, "C", .at = {"data.Clear"});
    run_ticks(app, 3);
    assert_journal("W R C W C W R C");
}

APP_TEST(one_cancelled_pipeline_skips_a_system_and_releases_its_others)
{
    tern_add_pipeline(app, .name = "a", .cancellable = {"Read"});
    tern_add_pipeline(app, .name = "b", .cancellable = {"Read"});
    tern_add_system(app, always, .decides = "a");
    tern_add_system(app, on_odd_ticks, .decides = "b");
    loose(app, "clear_a", .at = {"a.Clear"});
    loose(app, "both", .at = {"a.Read", "b.Read"});
    loose(app, "write_b", .at = {"b.Write"});
    run_ticks(app, 1);
    assert_journal("write_b both clear_a");
    for (int i = 0; i < 20; i++) {
        run_ticks(app, 2);
        assert_journal("write_b clear_a write_b both clear_a");
    }
}

APP_TEST(a_pipeline_without_a_condition_is_never_cancelled_and_keeps_no_loop_going)
{
    tern_add_loop(app, .name = "settle");
    tern_add_pipeline(app, .name = "data", .cancellable = {"Read"}, .loop = "settle");
    mark(app, "read", .at = {"data.Read"});
    run_ticks(app, 2);
    assert_journal("read read");
}

APP_TEST(a_condition_waits_for_other_pipelines_but_is_not_skipped_by_them)
{
    tern_add_pipeline(app, .name = "a", .cancellable = {"Read"});
    tern_add_pipeline(app, .name = "b", .cancellable = {"Read"});
    tern_add_system(app, never, .decides = "a");
    tern_add_system(app, ask, .decides = "b", .at = {"a.Read"});
    loose(app, "read_b", .at = {"b.Read"});
    loose(app, "write_a", .at = {"a.Write"});
    run_ticks(app, 1);
    assert_journal("write_a ask read_b");
}

TERN_EVENT(Ore, (int, value));
TERN_EVENT(Iron, (int, value));
TERN_EVENT(Steel, (int, value));
TERN_EVENT(Blade, (int, value));

TERN_SYSTEM(mine, world(world), send(Ore), res(TernTime, time))
{
    tern_send(world, (Ore, .value = (int)time->tick));
    tern_send(world, (Ore, .value = 5));
}

#define REFINE(name, From, To)                                             \
    TERN_SYSTEM(name, world(world), receive(From, items, count), send(To)) \
    {                                                                      \
        note(#name);                                                       \
        for (size_t i = 0; i < count; i++) {                               \
            tern_send(world, (To, .value = items[i].value * 10));          \
        }                                                                  \
    }
REFINE(smelt, Ore, Iron)
REFINE(harden, Iron, Steel)
REFINE(forge, Steel, Blade)

TERN_SYSTEM(sell, receive(Blade, blades, count))
{
    for (size_t i = 0; i < count; i++) {
        note("%d", blades[i].value);
    }
}

APP_TEST(a_chain_of_queues_passes_data_along_in_one_tick_and_rests_when_empty)
{
    tern_add_system(app, sell);
    tern_add_system(app, forge);
    tern_add_system(app, harden);
    tern_add_system(app, smelt);
    tern_add_system(app, mine, .when = on_odd_ticks);
    tern_add_queue(app, Blade);
    tern_add_queue(app, Steel);
    tern_add_queue(app, Iron);
    tern_add_queue(app, Ore);
    run_ticks(app, 1);
    assert_journal("smelt harden forge 1000 5000");
    assert_int_equal(tern_world_stats(world).events, 0);
    run_ticks(app, 1);
    assert_journal("");
    run_ticks(app, 1);
    assert_journal("smelt harden forge 3000 5000");
}

APP_TEST(a_pipeline_of_the_frame_runs_in_frames)
{
    tern_add_pipeline(app, .name = "list", .frame = true);
    loose(app, "read", .at = {"list.Read"}, .stage = TERN_FRAME_DRAW);
    loose(app, "write", .at = {"list.Write"});
    run_ticks(app, 1);
    assert_ok(tern_app_frame(app, 0));
    assert_journal("write read");
}

int test_pipelines(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pipelines_with_the_same_stages_advance_apart),
        cmocka_unit_test(each_stage_of_a_pipeline_ends_before_the_next_and_runs_once_a_tick),
        cmocka_unit_test(a_system_at_several_pipelines_waits_for_all_and_holds_all),
        cmocka_unit_test(a_stage_of_a_pipeline_leaves_its_systems_to_registration),
        cmocka_unit_test(empty_stages_pipelines_and_loops_are_passed_through),
        cmocka_unit_test(a_pipeline_may_start_at_any_stage_and_wraps_round),
        cmocka_unit_test(contradictory_stages_tell_the_stuck_from_those_never_reached),
        cmocka_unit_test(a_system_moves_to_the_stage_that_its_pipeline_needs),
        cmocka_unit_test(two_pieces_of_data_may_have_one_type_and_no_entity),
        cmocka_unit_test(a_condition_is_asked_after_the_earlier_stages),
        cmocka_unit_test(a_second_condition_for_a_pipeline_is_refused),
        cmocka_unit_test(cancelling_skips_only_cancellable_stages_and_is_decided_each_tick),
        cmocka_unit_test(one_cancelled_pipeline_skips_a_system_and_releases_its_others),
        cmocka_unit_test(a_pipeline_without_a_condition_is_never_cancelled_and_keeps_no_loop_going),
        cmocka_unit_test(a_condition_waits_for_other_pipelines_but_is_not_skipped_by_them),
        cmocka_unit_test(a_chain_of_queues_passes_data_along_in_one_tick_and_rests_when_empty),
        cmocka_unit_test(a_pipeline_of_the_frame_runs_in_frames),
    };
    return cmocka_run_group_tests_name("pipelines", tests, NULL, NULL);
}
