// Labels, before and after, sets and conditions.
#include "fixtures.h"

TERN_SYSTEM(steer)
{
    note("steer");
}

TERN_SYSTEM(brake)
{
    note("brake");
}

APP_TEST(a_label_is_a_string_a_tag_or_a_system)
{
    loose(app, "d", .after = {"second"});
    loose(app, "c", .labels = {"first", "second"}, .after = {TERN_LABEL(Enemy)});
    loose(app, "b", .labels = {TERN_LABEL(Enemy)}, .after = {TERN_LABEL(steer)});
    tern_add_system(app, steer, .labels = {"another"});
    run_ticks(app, 1);
    assert_journal("steer b c d");
}

APP_TEST(systems_of_one_signature_have_labels_of_their_own)
{
    tern_add_system(app, steer, .after = {"between"});
    loose(app, "between", .after = {TERN_LABEL(brake)});
    tern_add_system(app, brake);
    run_ticks(app, 1);
    assert_journal("brake between steer");
}

APP_TEST(before_and_after_mean_every_system_with_the_label)
{
    loose(app, "last", .after = {"group"});
    for (int i = 0; i < 4; i++) {
        loose(app, "member", .labels = {"group"});
    }
    loose(app, "first", .before = {"group"});
    for (int tick = 0; tick < 50; tick++) {
        run_ticks(app, 1);
        assert_journal("first member member member member last");
    }
}

APP_TEST(a_label_may_be_named_before_anything_carries_it)
{
    loose(app, "a", .after = {"b"});
    loose(app, "c", .before = {"b"});
    loose(app, "b");
    run_ticks(app, 1);
    assert_journal("c b a");
}

APP_TEST(an_unknown_label_is_named_before_anything_runs)
{
    mark(app, "start", .stage = TERN_STARTUP);
    mark(app, "a", .after = {"phsyics"});
    mark(app, "b", .before = {TERN_LAST});
    assert_refused(tern_app_step(app), "system a is to run after \"phsyics\", but no system has that label",
                   "system b is to run before \"Last\"", "it is a stage, which goes in `.stage`");
    assert_journal("");
}

APP_TEST(a_label_of_another_stage_is_accepted_if_the_stages_agree)
{
    loose(app, "draw", .stage = TERN_FRAME_DRAW, .after = {"late"});
    loose(app, "late", .stage = TERN_LAST, .after = {"early"});
    loose(app, "early", .stage = TERN_FIRST, .before = {"late"}, .after = {"start"});
    loose(app, "start", .stage = TERN_STARTUP);
    assert_ok(tern_app_frame(app, 1.0 / 60));
    assert_journal("start early late draw");
}

APP_TEST(a_label_of_another_stage_is_refused_if_the_stages_disagree)
{
    mark(app, "early", .after = {"late"});
    mark(app, "late", .stage = TERN_POST_UPDATE);
    assert_refused(tern_app_start(app), "cycle", "late -> early", "early -> [stage PostUpdate]",
                   "[stage PostUpdate] -> late");
}

APP_TEST(a_cycle_lists_its_path_and_nothing_that_only_leads_to_it)
{
    mark(app, "bystander", .before = {"a"});
    mark(app, "a", .before = {"b"});
    mark(app, "b", .before = {"c"});
    mark(app, "c", .before = {"a"});
    assert_refused(tern_app_start(app), "cycle", "a -> b", "b -> c", "c -> a");
    assert_null(strstr(tern_error(), "bystander"));
}

APP_TEST(a_system_after_its_own_label_is_a_cycle)
{
    mark(app, "self", .labels = {"group"}, .after = {"group"});
    assert_refused(tern_app_start(app), "cycle", "self -> self");
}

APP_TEST(a_cycle_of_stages_lists_them)
{
    tern_add_stage(app, .name = "A", .before = {"B"});
    tern_add_stage(app, .name = "B", .before = {"A"});
    assert_refused(tern_app_start(app), "the stages form a cycle", "A -> B", "B -> A");
}

TEST(startup_and_teardown_systems_are_ordered_alike)
{
    TernApp *app = new_app();
    loose(app, "s2", .stage = TERN_STARTUP, .after = {"s1"});
    loose(app, "s1", .stage = TERN_STARTUP);
    loose(app, "s0", .stage = TERN_STARTUP, .before = {"s1"});
    loose(app, "t2", .stage = TERN_TEARDOWN, .after = {"t1"});
    loose(app, "t1", .stage = TERN_TEARDOWN);
    loose(app, "t0", .stage = TERN_TEARDOWN, .before = {"t1"});
    assert_ok(tern_app_start(app));
    tern_app_destroy(app);
    assert_journal("s0 s1 s2 t0 t1 t2");
}

APP_TEST(a_set_gives_its_labels_and_order_to_each_member)
{
    mark(app, "end", .after = {"thinking"});
    mark(app, "x", .sets = {"ai"}, .after = {"y"});
    mark(app, "y", .sets = {"ai"});
    mark(app, "z", .sets = {"ai"});
    mark(app, "sense");
    tern_add_set(app, "ai", .labels = {"thinking"}, .after = {"sense"});
    run_ticks(app, 1);
    assert_journal("sense y x z end");
    char *report = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
    assert_contains(report, "y runs before z only by registration");
    tern_free(report);
}

APP_TEST(sets_nest_and_give_their_stage_and_conditions)
{
    tern_add_set(app, "late", .stage = TERN_LAST, .when = on_odd_ticks);
    tern_add_set(app, "inner", .sets = {"late"}, .unless = never);
    mark(app, "member", .sets = {"inner"});
    mark(app, "blocked", .sets = {"inner"}, .unless = always);
    mark(app, "plain");
    run_ticks(app, 3);
    assert_journal("plain member plain plain member");
}

APP_TEST(unordered_systems_run_in_the_order_of_registration)
{
    static const char *const names[] = {"q", "b", "z", "a", "m", "c", "y"};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        mark(app, names[i]);
    }
    for (int tick = 0; tick < 50; tick++) {
        run_ticks(app, 1);
        assert_journal("q b z a m c y");
    }
}

TERN_CONDITION(any_negative, read(Number, number))
{
    return number->value < 0;
}

TERN_SYSTEM(count_down, write(Number, number))
{
    number->value--;
}

APP_TEST(a_condition_over_entities_is_asked_just_before_its_system)
{
    tern_spawn(world, (Number, .value = 9));
    tern_spawn(world, (Number, .value = 1), (Enemy));
    tern_add_system(app, count_down);
    loose(app, "alarm", .when = any_negative);
    run_ticks(app, 1);
    assert_journal("");
    run_ticks(app, 1);
    assert_journal("alarm");
}

int test_order(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_label_is_a_string_a_tag_or_a_system),
        cmocka_unit_test(systems_of_one_signature_have_labels_of_their_own),
        cmocka_unit_test(before_and_after_mean_every_system_with_the_label),
        cmocka_unit_test(a_label_may_be_named_before_anything_carries_it),
        cmocka_unit_test(an_unknown_label_is_named_before_anything_runs),
        cmocka_unit_test(a_label_of_another_stage_is_accepted_if_the_stages_agree),
        cmocka_unit_test(a_label_of_another_stage_is_refused_if_the_stages_disagree),
        cmocka_unit_test(a_cycle_lists_its_path_and_nothing_that_only_leads_to_it),
        cmocka_unit_test(a_system_after_its_own_label_is_a_cycle),
        cmocka_unit_test(a_cycle_of_stages_lists_them),
        cmocka_unit_test(startup_and_teardown_systems_are_ordered_alike),
        cmocka_unit_test(a_set_gives_its_labels_and_order_to_each_member),
        cmocka_unit_test(sets_nest_and_give_their_stage_and_conditions),
        cmocka_unit_test(unordered_systems_run_in_the_order_of_registration),
        cmocka_unit_test(a_condition_over_entities_is_asked_just_before_its_system),
    };
    return cmocka_run_group_tests_name("order", tests, NULL, NULL);
}
