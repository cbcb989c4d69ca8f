// Adding and removing features.
#include "fixtures.h"

static bool note_set_up(TernApp *app, const void *argument)
{
    (void)app;
    note("%s", (const char *)argument);
    return true;
}

// A feature whose set-up notes its name.
#define add_plain(app, id, ...) \
    tern_app_add_feature((app), &(TernFeature){.name = (id), .setup = note_set_up, __VA_ARGS__}, (id))

TERN_SYSTEM(gain, write_res(Score, score), commands(world))
{
    score->value++;
    tern_spawn(world, (Enemy));
}

TERN_SYSTEM(final_score, res(Score, score), write_world(world))
{
    note("final:%d/%zu", score->value, tern_world_stats(world).entities);
}

static bool set_up_scoring(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), (Score, .value = argument ? *(const int *)argument : 0));
    tern_spawn(tern_app_world(app), (Enemy));
    tern_own_component(app, Other);
    return tern_add_stage(app, .name = "Scoring") && tern_add_pipeline(app, .name = "score") &&
           tern_add_loop(app, .name = "recount") && tern_add_set(app, "scorers") && tern_add_queue(app, Hit) &&
           tern_add_system(app, gain, .at = {"score.Write"}) &&
           tern_add_system(app, final_score, .stage = TERN_TEARDOWN);
}

static const TernFeature scoring = {.name = "scoring", .setup = set_up_scoring, .provides = {"points", "ranking"}};

TERN_SYSTEM(display, res(Score, score))
{
    note("%d", score->value);
}

static bool set_up_board(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, display, .at = {"score.Read"});
}

static const TernFeature board = {.name = "board", .setup = set_up_board, .needs = {"points"}};

APP_TEST(a_feature_provides_its_name_and_any_number_of_interfaces)
{
    assert_null(tern_app_provider(app, "points"));
    assert_ok(tern_app_add_feature(app, &scoring, NULL));
    assert_ok(tern_app_add_feature(app, &(TernFeature){.name = "bare"}, NULL));
    assert_string_equal(tern_app_provider(app, "points"), "scoring");
    assert_string_equal(tern_app_provider(app, "ranking"), "scoring");
    assert_string_equal(tern_app_provider(app, "scoring"), "scoring");
    assert_string_equal(tern_app_provider(app, "bare"), "bare");
    assert_null(tern_app_provider(app, "physics"));
}

APP_TEST(a_feature_takes_an_argument_and_others_use_its_data_and_pipelines)
{
    tern_app_add_feature(app, &scoring, &(int){40});
    tern_app_add_feature(app, &board, NULL);
    run_ticks(app, 2);
    assert_journal("41 42");
}

static bool set_up_fixed_score(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (Score, .value = 99));
    return tern_add_pipeline(app, .name = "score");
}

APP_TEST(a_user_of_an_interface_works_with_any_provider)
{
    tern_app_add_feature(app, &(TernFeature){.name = "fixed", .setup = set_up_fixed_score, .provides = {"points"}},
                         NULL);
    tern_app_add_feature(app, &board, NULL);
    run_ticks(app, 1);
    assert_journal("99");
}

APP_TEST(a_feature_waits_until_its_needs_are_met)
{
    assert_ok(add_plain(app, "c", .needs = {"a", "b"}));
    assert_ok(add_plain(app, "b", .needs = {"a"}));
    assert_ok(add_plain(app, "dropped", .needs = {"a"}));
    assert_ok(tern_app_remove_feature(app, "dropped"));
    assert_journal("");
    assert_ok(add_plain(app, "a"));
    assert_journal("a b c");
    assert_ok(tern_app_start(app));
}

APP_TEST(an_unmet_need_names_the_feature_and_the_interface)
{
    tern_app_add_feature(app, &board, NULL);
    add_plain(app, "hen", .needs = {"egg"});
    add_plain(app, "egg", .needs = {"hen"});
    assert_refused(tern_app_start(app), "feature \"board\" needs \"points\", and no feature provides it",
                   "feature \"hen\" needs \"egg\", and \"egg\", which provides it, is itself waiting for \"hen\"");
}

APP_TEST(two_providers_of_one_interface_are_both_named)
{
    tern_app_add_feature(app, &scoring, NULL);
    assert_refused(add_plain(app, "rival", .provides = {"points"}),
                   "\"scoring\" and \"rival\" both provide \"points\"");
    assert_refused(add_plain(app, "ranking"), "\"scoring\" and \"ranking\" both provide \"ranking\"");
    assert_refused(add_plain(app, "scoring"), "another feature named \"scoring\"");
    assert_journal("");
}

static bool set_up_and_refuse(TernApp *app, const void *argument)
{
    tern_app_add_feature(app, &scoring, NULL);
    mark(app, "ghost");
    return argument && tern_set_error("%s", (const char *)argument);
}

static const TernFeature refusing = {.name = "level", .setup = set_up_and_refuse};

APP_TEST(errors_of_several_features_are_reported_together_and_undone)
{
    assert_refused(tern_app_add_feature(app, &refusing, "cave.map is missing"),
                   "feature \"level\": cave.map is missing");
    assert_null(tern_app_provider(app, "points"));
    assert_null(tern_resource(world, Score));
    assert_int_equal(entity_count(app), 0);
    assert_refused(tern_app_add_feature(app, &refusing, NULL), "feature \"level\"", "gave no reason");
    tern_app_add_feature(app, &board, NULL);
    assert_refused(tern_app_step(app), "cave.map is missing", "gave no reason", "\"board\" needs \"points\"");
    assert_journal("");
}

static bool set_up_with_bad_label(TernApp *app, const void *argument)
{
    (void)argument;
    return mark(app, "begin", .stage = TERN_STARTUP) && mark(app, "end", .stage = TERN_TEARDOWN) &&
           mark(app, "lost", .after = {"nobody"});
}

static bool set_up_without_score(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, display);
}

APP_TEST(a_feature_that_fails_in_a_running_app_leaves_it_as_it_was)
{
    mark(app, "tick");
    run_ticks(app, 1);
    const int systems = tern_app_system_count(app, NULL);
    assert_refused(tern_app_add_feature(app, &refusing, "no map"), "feature \"level\": no map");
    assert_refused(tern_app_add_feature(app, &board, NULL), "\"board\" needs \"points\"");
    assert_refused(tern_app_add_feature(app, &(TernFeature){.name = "typo", .setup = set_up_with_bad_label}, NULL),
                   "system typo/lost", "\"nobody\"");
    assert_refused(tern_app_add_feature(app, &(TernFeature){.name = "poor", .setup = set_up_without_score}, NULL),
                   "system poor/display needs the resource Score");
    assert_int_equal(tern_app_system_count(app, NULL), systems);
    run_ticks(app, 1);
    assert_journal("tick tick");
}

static bool set_up_game(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_app_add_feature(app, &board, NULL) && tern_app_add_feature(app, &scoring, NULL) &&
           tern_app_add_feature(app, &scoring, &(int){1000});
}

static const TernFeature game = {.name = "game", .setup = set_up_game};

APP_TEST(a_feature_adds_others_once_and_they_leave_with_it)
{
    assert_ok(tern_app_add_feature(app, &game, NULL));
    assert_ok(tern_app_add_feature(app, &game, NULL));
    run_ticks(app, 2);
    assert_ok(tern_app_remove_feature(app, "game"));
    run_ticks(app, 1);
    assert_journal("1 2 final:2/3");
    assert_null(tern_app_provider(app, "board"));
    assert_null(tern_app_provider(app, "points"));
}

APP_TEST(removing_a_feature_takes_all_that_it_added_and_nothing_else)
{
    const TernEntity mine = tern_spawn(world, (Number, .value = 5), (Other));
    tern_set_resource(world, (Number, .value = 6));
    const int systems = tern_app_system_count(app, NULL);
    tern_app_add_feature(app, &scoring, NULL);
    run_ticks(app, 3);
    assert_ok(tern_app_remove_feature(app, "scoring"));
    assert_null(tern_resource(world, Score));
    assert_int_equal(entity_count(app), 1);
    assert_false(tern_has(world, mine, Other));
    assert_int_equal(tern_get(world, mine, Number)->value, 5);
    assert_int_equal(tern_resource(world, Number)->value, 6);
    assert_int_equal(tern_app_system_count(app, NULL), systems);
    assert_int_equal(tern_app_system_count(app, "Scoring"), -1);
    assert_ok(tern_add_pipeline(app, .name = "score") && tern_add_loop(app, .name = "recount") &&
              tern_add_set(app, "scorers") && tern_add_queue(app, Hit));
    run_ticks(app, 1);
}

TEST(teardown_runs_once_while_the_data_is_there)
{
    TernApp *app = new_app();
    tern_app_add_feature(app, &scoring, NULL);
    run_ticks(app, 2);
    assert_ok(tern_app_remove_feature(app, "scoring"));
    assert_journal("final:2/3");
    assert_ok(tern_app_add_feature(app, &scoring, NULL));
    tern_app_destroy(app);
    assert_journal("final:0/1");
}

APP_TEST(a_feature_cannot_be_removed_from_under_another)
{
    tern_app_add_feature(app, &scoring, NULL);
    tern_app_add_feature(app, &board, NULL);
    assert_refused(tern_app_remove_feature(app, "scoring"), "cannot remove feature \"scoring\"",
                   "remove \"board\" first");
    assert_refused(tern_app_remove_feature(app, "clock"), "every app needs it");
    assert_refused(tern_app_remove_feature(app, "physics"), "\"physics\": there is none");
    run_ticks(app, 1);
    assert_journal("1");
}

TEST(a_feature_cannot_be_removed_from_under_a_system)
{
    const struct {
        TernSystemOptions options;
        const char *message;
    } rows[] = {
        {{.stage = "Scoring"}, "display uses its stage \"Scoring\""},
        {{.at = {"score.Read"}}, "display uses its pipeline \"score\""},
        {{.loop = "recount"}, "display uses its loop \"recount\""},
        {{.stage = TERN_LAST}, "system display needs its resource Score"},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        TernApp *app = new_app();
        tern_app_add_feature(app, &scoring, NULL);
        tern_app_add_system(app, display, &rows[i].options);
        assert_ok(tern_app_start(app));
        assert_refused(tern_app_remove_feature(app, "scoring"), rows[i].message);
        run_ticks(app, 1);
        assert_int_equal(score_of(app), 1);
        tern_app_destroy(app);
    }
}

APP_TEST(order_against_a_removed_feature_lapses_and_returns_with_it)
{
    mark(app, "first", .before = {"scoring/gain"});
    tern_app_add_feature(app, &scoring, NULL);
    run_ticks(app, 1);
    assert_ok(tern_app_remove_feature(app, "scoring"));
    run_ticks(app, 1);
    assert_ok(tern_app_add_feature(app, &scoring, NULL));
    run_ticks(app, 1);
    assert_journal("first final:1/2 first first");
}

APP_TEST(that_order_also_lapses_if_it_is_removed_before_the_start)
{
    mark(app, "first", .before = {"scoring/gain"});
    tern_app_add_feature(app, &scoring, NULL);
    assert_ok(tern_app_remove_feature(app, "scoring"));
    run_ticks(app, 1);
    assert_journal("first");
}

TERN_SYSTEM(toggle_scoring, write_world(world), res(TernTime, time))
{
    if (time->tick == 1) {
        tern_app_add_feature(tern_world_app(world), &scoring, NULL);
    } else if (time->tick == 3) {
        tern_app_remove_feature(tern_world_app(world), "scoring");
    }
}

TERN_SYSTEM(peek_at_score, optional_res(Score, score))
{
    note("%d", score ? score->value : -1);
}

APP_TEST(changes_that_a_system_asks_for_wait_until_the_tick_has_ended)
{
    tern_add_system(app, toggle_scoring, .stage = TERN_FIRST);
    tern_add_system(app, peek_at_score, .stage = TERN_LAST);
    run_ticks(app, 4);
    assert_journal("-1 1 2 final:2/3 -1");
}

static void add_deferred_mark(TernWorld *world, const void *data)
{
    (void)data;
    mark(tern_world_app(world), "deferred");
}

TERN_SYSTEM(grow_later, commands(world))
{
    tern_defer(world, add_deferred_mark, NULL, 0);
}

TERN_SYSTEM(grow, write_world(world))
{
    mark(tern_world_app(world), "grown");
    add_plain(tern_world_app(world), "child");
}

static bool set_up_growing(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, grow, .stage = TERN_STARTUP) && tern_add_system(app, grow_later, .stage = TERN_STARTUP);
}

APP_TEST(a_feature_owns_the_systems_and_features_that_its_systems_add)
{
    tern_app_add_feature(app, &(TernFeature){.name = "growing", .setup = set_up_growing}, NULL);
    run_ticks(app, 1);
    assert_journal("child grown deferred");
    mark(app, "mine");
    assert_ok(tern_app_remove_feature(app, "growing"));
    run_ticks(app, 1);
    assert_journal("mine");
    assert_null(tern_app_provider(app, "child"));
}

static bool set_up_window(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (Screen));
    return mark(app, "close", .stage = TERN_TEARDOWN);
}

TERN_SYSTEM(resync, entity(id), with(Enemy), commands(world))
{
    tern_set(world, id, (Glow));
}

TERN_SYSTEM(draw, read(Glow, glow), write_res(Screen, screen))
{
    screen->value++;
}

static bool set_up_renderer(TernApp *app, const void *argument)
{
    (void)argument;
    tern_own_component(app, Glow);
    return tern_add_system(app, resync, .stage = TERN_STARTUP) &&
           tern_add_system(app, draw, .stage = TERN_FRAME_DRAW) && mark(app, "release", .stage = TERN_TEARDOWN);
}

static const TernFeature window = {.name = "window", .setup = set_up_window, .presentation = true};
static const TernFeature renderer = {
    .name = "renderer", .setup = set_up_renderer, .needs = {"window"}, .presentation = true};

APP_TEST(a_renderer_is_rebuilt_under_a_window_and_the_scene_outlives_both)
{
    tern_app_add_feature(app, &scoring, NULL);
    tern_app_add_feature(app, &window, NULL);
    tern_app_add_feature(app, &renderer, NULL);
    assert_ok(tern_app_frame(app, 2 / 60.0));
    assert_int_equal(tern_resource(world, Screen)->value, 1);
    const uint64_t hash = tern_world_hash(world);

    assert_ok(tern_app_remove_feature(app, "renderer"));
    assert_ok(tern_app_add_feature(app, &renderer, NULL));
    assert_ok(tern_app_frame(app, 0));
    assert_int_equal(tern_resource(world, Screen)->value, 1 + 3);

    assert_ok(tern_app_remove_feature(app, "renderer") && tern_app_remove_feature(app, "window"));
    assert_journal("release release close");
    assert_int_equal(tern_world_hash(world), hash);
    assert_ok(tern_app_frame(app, 1 / 60.0));
    assert_int_equal(score_of(app), 3);
}

TEST(features_end_in_the_reverse_of_their_order)
{
    TernApp *app = new_app();
    tern_app_add_feature(app, &renderer, NULL);
    tern_app_add_feature(app, &window, NULL);
    assert_ok(tern_app_start(app));
    tern_app_destroy(app);
    assert_journal("release close");
}

TEST(features_come_and_go_a_thousand_times_without_a_leak)
{
    TernApp *app = app_with((TernAppDesc){.threads = 1});
    size_t bytes = 0;
    assert_ok(tern_app_start(app));
    for (int round = 0; round < 1000; round++) {
        assert_false(tern_app_add_feature(app, &refusing, "no"));
        assert_ok(tern_app_add_feature(app, &game, NULL) && tern_app_add_feature(app, &window, NULL) &&
                  tern_app_add_feature(app, &renderer, NULL));
        assert_ok(tern_app_frame(app, 2 / 60.0));
        assert_ok(tern_app_remove_feature(app, "game") && tern_app_remove_feature(app, "renderer") &&
                  tern_app_remove_feature(app, "window"));
        assert_journal("1 2 final:2/3 release close");
        bytes = round == 10 ? bytes_in_use() : bytes;
    }
    assert_int_equal(bytes_in_use(), bytes);
    assert_int_equal(entity_count(app), 0);
    tern_app_destroy(app);
}

int test_features(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feature_provides_its_name_and_any_number_of_interfaces),
        cmocka_unit_test(a_feature_takes_an_argument_and_others_use_its_data_and_pipelines),
        cmocka_unit_test(a_user_of_an_interface_works_with_any_provider),
        cmocka_unit_test(a_feature_waits_until_its_needs_are_met),
        cmocka_unit_test(an_unmet_need_names_the_feature_and_the_interface),
        cmocka_unit_test(two_providers_of_one_interface_are_both_named),
        cmocka_unit_test(errors_of_several_features_are_reported_together_and_undone),
        cmocka_unit_test(a_feature_that_fails_in_a_running_app_leaves_it_as_it_was),
        cmocka_unit_test(a_feature_adds_others_once_and_they_leave_with_it),
        cmocka_unit_test(removing_a_feature_takes_all_that_it_added_and_nothing_else),
        cmocka_unit_test(teardown_runs_once_while_the_data_is_there),
        cmocka_unit_test(a_feature_cannot_be_removed_from_under_another),
        cmocka_unit_test(a_feature_cannot_be_removed_from_under_a_system),
        cmocka_unit_test(order_against_a_removed_feature_lapses_and_returns_with_it),
        cmocka_unit_test(that_order_also_lapses_if_it_is_removed_before_the_start),
        cmocka_unit_test(changes_that_a_system_asks_for_wait_until_the_tick_has_ended),
        cmocka_unit_test(a_feature_owns_the_systems_and_features_that_its_systems_add),
        cmocka_unit_test(a_renderer_is_rebuilt_under_a_window_and_the_scene_outlives_both),
        cmocka_unit_test(features_end_in_the_reverse_of_their_order),
        cmocka_unit_test(features_come_and_go_a_thousand_times_without_a_leak),
    };
    return cmocka_run_group_tests_name("features", tests, NULL, NULL);
}
