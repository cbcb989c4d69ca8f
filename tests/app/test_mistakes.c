// Unknown names, and the line between the simulation and presentation.
#include "fixtures.h"

APP_TEST(every_unknown_name_is_reported_at_once)
{
    tern_add_pipeline(app, .name = "data");
    mark(app, "a", .sets = {"ia"});
    mark(app, "b", .at = {"dta.Read"});
    mark(app, "c", .at = {"data.Raed"});
    mark(app, "d", .at = {"data"});
    mark(app, "e", .loop = "setle");
    tern_add_system(app, always, .decides = "jbos", .name = "f");
    tern_add_pipeline(app, .name = "g", .loop = "nowhere");
    assert_refused(tern_app_start(app), "system a: there is no set \"ia\"", "system b: there is no pipeline \"dta\"",
                   "system c: pipeline \"data\" has no stage \"Raed\"",
                   "system d: \"data\" should be a pipeline and one", "system e: there is no loop \"setle\"",
                   "system f: there is no pipeline \"jbos\"", "pipeline g: there is no loop \"nowhere\"");
}

APP_TEST(a_stage_ordered_against_an_unknown_one_names_both)
{
    tern_add_stage(app, .name = "Physics", .after = {"Updat"});
    assert_refused(tern_app_start(app), "stage \"Physics\" is to come after \"Updat\", but there is no such stage");
}

APP_TEST(a_bad_pipeline_and_a_repeated_name_are_refused_at_once)
{
    assert_refused(tern_add_pipeline(app, .name = "a", .stages = {"X", "X"}), "\"a\" has the stage \"X\" twice");
    assert_refused(tern_add_pipeline(app, .name = "a", .cancellable = {"Use"}), "\"a\" has no stage \"Use\"");
    assert_refused(tern_add_pipeline(app, .name = "a", .start = "Use"), "\"a\" has no stage \"Use\"");
    assert_ok(tern_add_pipeline(app, .name = "a") && tern_add_set(app, "a") && tern_add_loop(app, .name = "a"));
    assert_refused(tern_add_pipeline(app, .name = "a"), "a pipeline named \"a\" already");
    assert_refused(tern_add_set(app, "a"), "a set named \"a\" already");
    assert_refused(tern_add_loop(app, .name = "a"), "a loop named \"a\" already");
}

APP_TEST(a_set_or_loop_inside_itself_is_named)
{
    tern_add_set(app, "ai", .sets = {"ai"});
    mark(app, "think", .sets = {"ai"});
    tern_add_loop(app, .name = "ring", .loop = "ring");
    assert_refused(tern_app_start(app), "the set \"ai\" is inside itself", "the loop \"ring\" is inside itself");
}

TERN_SYSTEM(idle)
{
}

TERN_CONDITION(meddle, write_res(Score, score))
{
    return true;
}

APP_TEST(conditions_and_systems_cannot_stand_in_for_each_other)
{
    assert_refused(tern_add_system(app, always), "TERN_CONDITION is added with `.decides`, or given as `.when`");
    assert_refused(mark(app, "a", .when = idle), "system a: its condition idle", "TERN_CONDITION");
    assert_refused(mark(app, "b", .when = meddle), "its condition meddle", "may write nothing but its locals");
}

TERN_SYSTEM(read_screen, res(Screen, screen))
{
}

TERN_SYSTEM(read_glow, read(Glow, glow))
{
}

TERN_SYSTEM(write_number, write(Number, number))
{
    number->value++;
}

TERN_SYSTEM(write_score, write_res(Score, score))
{
}

TERN_SYSTEM(write_both, write(Number, number), write(Glow, glow))
{
}

TERN_SYSTEM(take_world, write_world(world))
{
}

APP_TEST(a_tick_may_not_read_presentation)
{
    assert_refused(tern_add_system(app, read_screen), "system read_screen: a tick may not read Screen",
                   "move the system to a frame stage");
    assert_refused(tern_add_system(app, read_glow), "a tick may not read Glow");
    assert_refused(tern_add_system(app, write_both), "both the simulation and Glow", "split it in two");
}

APP_TEST(presentation_may_not_write_the_simulation)
{
    assert_refused(tern_add_system(app, write_number, .stage = TERN_FRAME_UPDATE),
                   "system write_number: presentation may not write Number", "move the system to a tick stage");
    assert_refused(tern_add_system(app, write_score, .presentation = true), "presentation may not write Score");
    assert_refused(tern_add_system(app, take_world, .presentation = true), "may not take write_world in a tick");
}

APP_TEST(presentation_may_not_decide_or_place_what_the_tick_runs)
{
    tern_add_pipeline(app, .name = "data", .cancellable = {"Read"});
    tern_add_system(app, always, .decides = "data", .presentation = true);
    tern_add_loop(app, .name = "settle");
    mark(app, "watch", .loop = "settle", .stage = TERN_LAST, .presentation = true);
    assert_refused(tern_app_start(app), "presentation may not decide a pipeline of the tick",
                   "system watch: presentation may not choose the stage of the loop \"settle\"");
}

APP_TEST(presentation_may_not_reorder_the_simulation)
{
    mark(app, "a");
    mark(app, "b");
    mark(app, "watch", .after = {"b"}, .before = {"a"}, .presentation = true);
    assert_refused(tern_app_start(app), "b -> watch", "watch -> a", "the simulation alone runs a before b",
                   "order those two directly");
}

APP_TEST(presentation_inside_a_loop_may_not_move_the_loop)
{
    tern_add_loop(app, .name = "settle");
    mark(app, "inner", .loop = "settle");
    mark(app, "outer");
    mark(app, "watch", .loop = "settle", .after = {"outer"}, .presentation = true);
    assert_refused(tern_app_start(app), "the simulation alone runs loop settle before outer");
}

static bool add_tick_stage(TernApp *app, const void *argument)
{
    return tern_add_stage(app, .name = argument);
}

static bool add_tick_loop(TernApp *app, const void *argument)
{
    return tern_add_loop(app, .name = argument);
}

static bool add_feature(TernApp *app, const void *argument)
{
    return tern_app_add_feature(app, argument, NULL);
}

APP_TEST(a_presentation_feature_may_not_shape_the_simulation)
{
    assert_ok(tern_app_start(app));
    TernFeature look = {.name = "look", .setup = add_tick_stage, .presentation = true};
    assert_refused(tern_app_add_feature(app, &look, "Extra"), "cannot add the stage \"Extra\" to the tick");
    look.setup = add_tick_loop;
    assert_refused(tern_app_add_feature(app, &look, "extra"), "loop extra", "cannot add a loop to the tick");
    look.setup = add_feature;
    assert_refused(tern_app_add_feature(app, &look, &(TernFeature){.name = "rules"}), "\"look\" cannot add \"rules\"");
    look.setup = NULL;
    assert_ok(tern_app_add_feature(app, &look, NULL));
    assert_refused(tern_app_add_feature(app, &(TernFeature){.name = "rules", .needs = {"look"}}, NULL),
                   "\"rules\" needs \"look\", which is presentation");
    run_ticks(app, 1);
}

static bool set_up_screen(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (Screen));
    return mark(app, "poll", .stage = TERN_FRAME_INPUT);
}

TERN_SYSTEM(paint, write_res(Screen, screen))
{
    note("paint");
}

TEST(a_game_that_draws_also_runs_with_presentation_left_out)
{
    for (int server = 0; server < 2; server++) {
        TernApp *app = app_with((TernAppDesc){.threads = 1, .simulation_only = server});
        tern_app_add_feature(app, &(TernFeature){.name = "screen", .setup = set_up_screen, .presentation = true}, NULL);
        mark(app, "tick", .after = {"poll"});
        tern_add_system(app, paint, .stage = TERN_FRAME_DRAW, .after = {"poll"});
        mark(app, "network", .stage = TERN_FRAME_PRESENT);
        assert_ok(tern_app_frame(app, 1 / 60.0));
        assert_journal(server ? "tick network" : "poll tick paint network");
        tern_app_destroy(app);
    }
}

TERN_SYSTEM(give_up, world(world))
{
    tern_fail(world, "level %d is corrupt", 3);
}

APP_TEST(a_failed_app_keeps_its_message_and_runs_nothing_more)
{
    tern_add_system(app, give_up);
    mark(app, "later", .stage = TERN_LAST);
    assert_refused(tern_app_step(app), "level 3 is corrupt");
    tern_set_error("something else");
    assert_refused(tern_app_frame(app, 1), "level 3 is corrupt");
    assert_journal("");
}

int test_mistakes(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unknown_name_is_reported_at_once),
        cmocka_unit_test(a_stage_ordered_against_an_unknown_one_names_both),
        cmocka_unit_test(a_bad_pipeline_and_a_repeated_name_are_refused_at_once),
        cmocka_unit_test(a_set_or_loop_inside_itself_is_named),
        cmocka_unit_test(conditions_and_systems_cannot_stand_in_for_each_other),
        cmocka_unit_test(a_tick_may_not_read_presentation),
        cmocka_unit_test(presentation_may_not_write_the_simulation),
        cmocka_unit_test(presentation_may_not_decide_or_place_what_the_tick_runs),
        cmocka_unit_test(presentation_may_not_reorder_the_simulation),
        cmocka_unit_test(presentation_inside_a_loop_may_not_move_the_loop),
        cmocka_unit_test(a_presentation_feature_may_not_shape_the_simulation),
        cmocka_unit_test(a_game_that_draws_also_runs_with_presentation_left_out),
        cmocka_unit_test(a_failed_app_keeps_its_message_and_runs_nothing_more),
    };
    return cmocka_run_group_tests_name("mistakes", tests, NULL, NULL);
}
