// `tern space` as a user runs it: the calculator, and the autopilots' missions.
#include "flight.h"

#include "support/scratch.h"
#include "support/shell.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static ShellOutcome tern_space(const char *arguments)
{
    return run_in_shell("'" TERN_COMMAND "' space", arguments);
}

static double number_at(const json_t *object, const char *key, size_t index)
{
    const json_t *value = json_object_get(object, key);
    value = json_is_array(value) ? json_array_get(value, index) : value;
    assert_true(json_is_number(value));
    return json_number_value(value);
}

TEST(the_calculator_answers_in_json)
{
    ShellOutcome outcome = tern_space("orbit --mu 398600.4418 --r 7000,0,0 --v '0, 12, 5' --dt=-50000 --json");
    json_t *answer = json_loads(outcome.text, 0, NULL);
    assert_int_equal(outcome.status, 0);
    assert_near(number_at(answer, "r", 0), -189334.303987, 1e-6);
    assert_near(number_at(answer, "v", 2), 2.504414430, 1e-9);
    assert_true(json_is_null(json_object_get(answer, "apoapsis")));
    json_decref(answer);

    outcome = tern_space("orbit --json --mu 398600 --r -6045,-3490,2500 --v -3.457,6.618,2.533");
    answer = json_loads(outcome.text, 0, NULL);
    static const char *const keys[] = {"a", "e", "i", "raan", "argp", "nu"};
    static const double expected[] = {8788.0951, 0.17121235, 153.249229, 255.279285, 20.068317, 28.445628};
    for (size_t i = 0; i < TERN_COUNT(keys); i++) {
        assert_near(number_at(answer, keys[i], 0), expected[i], i ? 1e-6 : 1e-4);
    }
    json_decref(answer);
}

TEST(mistakes_are_named_with_their_status)
{
    static const struct {
        const char *arguments, *message;
        int status;
    } rows[] = {{"orbit --mu 1 --r 1,0 --v 0,1,0", "--r takes three numbers", 2},
                {"orbit --mu 1 --r 1,0,0,0 --v 0,1,0", "--r takes three numbers", 2},
                {"orbit --mu nan --r 1,0,0 --v 0,1,0", "--mu takes a number", 2},
                {"orbit --mu 1 --r 1,0,0", "--v is missing", 2},
                {"orbit --mu 1 --r 1,0,0 --v 0,1,0 --dt", "--dt needs a value", 2},
                {"orbit --mu -1 --r 1,0,0 --v 0,1,0", "above 0", 1},
                {"orbit --mu 1 --r 0,0,0 --v 0,1,0", "the centre", 1},
                {"orbit --mu 1 --r 1,0,0 --v 0,1e200,0 --dt 1e200", "range of a double", 1},
                {"lunch --headless", "there is no scenario \"lunch\"", 2},
                {"--headless --ticks 2 --craft '" FLIGHT_FIXTURES "/no-helm.craft.yaml'", "\"Barrel\" has no helm", 1},
                {"Orbit --headless --ticks 2", "", 0}};
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        const ShellOutcome outcome = tern_space(rows[i].arguments);
        assert_contains(outcome.text, rows[i].message);
        assert_int_equal(outcome.status, rows[i].status);
    }
}

TEST(a_mission_that_is_over_ends_its_save_but_not_its_replay)
{
    const Game game = start_scenario("auto-orbit", 1);
    tern_despawn(game.world, pilot_of(game)->craft);
    assert_true(tern_record_start(game.app, &(TernRecordDesc){.path = "lost.replay"}));
    run(game, 4 * SPACE_RATE);
    assert_true(tern_record_stop(game.app) && tern_save(game.app, "lost.yaml"));
    tern_app_destroy(game.app);
    const ShellOutcome loaded = tern_space("--headless --ticks 999 --load lost.yaml");
    assert_contains(loaded.text, "The craft was lost");
    assert_int_equal(loaded.status, 1);
    const ShellOutcome replayed = tern_space("--headless --replay lost.replay");
    assert_contains(replayed.text, "played to its end at 240 ticks, and none differs");
    assert_int_equal(replayed.status, 0);
}

TEST(an_autopilot_does_not_count_the_hours_played_before_it)
{
    static const char *const missions[] = {"auto-orbit", "auto-moon"};
    const Game game = start_scenario("builder", 1);
    tern_edit_resource(game.world, TernTime)->tick = 10 * 3600 * (uint64_t)SPACE_RATE;
    for (size_t i = 0; i < TERN_COUNT(missions); i++) {
        tern_enter_scenario(game.world, missions[i]);
        run(game, 10);
        assert_int_equal(tern_resource(game.world, SpaceMission)->outcome, SPACE_UNDER_WAY);
    }
    tern_app_destroy(game.app);
}

int run_command_tests(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_calculator_answers_in_json),
                                       cmocka_unit_test(mistakes_are_named_with_their_status),
                                       scratch_test(a_mission_that_is_over_ends_its_save_but_not_its_replay),
                                       cmocka_unit_test(an_autopilot_does_not_count_the_hours_played_before_it)};
    return cmocka_run_group_tests_name("command", tests, NULL, NULL);
}

static double number_after(const ShellOutcome *outcome, const char *words)
{
    assert_contains(outcome->text, words);
    return strtod(strstr(outcome->text, words) + strlen(words), NULL);
}

// The figures are those of the point in test_orbits.c. Real parts also steer, and feel the wind on their sides.
TEST(the_two_stage_rocket_reaches_its_orbit)
{
    const ShellOutcome outcome = tern_space("auto-orbit --headless");
    assert_near(number_after(&outcome, "In orbit: "), 163, 5);
    assert_near(number_after(&outcome, " x "), 239, 5);
    assert_near(number_after(&outcome, "mass of "), 3000 + 1002, 40);
    assert_int_equal(outcome.status, 0);
}

TEST(with_five_tonnes_on_top_it_runs_dry)
{
    const ShellOutcome outcome = tern_space("auto-orbit --headless --craft swift-heavy");
    assert_near(number_after(&outcome, "it ran dry at "), 6586, 30);
    assert_int_equal(outcome.status, 1);
}

TEST(the_moon_rocket_comes_to_rest_on_the_moon)
{
    const Game game = start_scenario("auto-moon", 1);
    double speed = 0;
    while (tern_resource(game.world, SpaceMission)->outcome == SPACE_UNDER_WAY) {
        const SpaceState now = flown(game)->state;
        const TernDVec3 wind = space_body_wind(space_body(universe_of(game), SPACE_MOON), now.position);
        speed = flown(game)->touchdown == 0 ? tern_dvec3_distance(now.velocity, wind) : speed;
        run(game, 1);
    }
    assert_contains(tern_resource(game.world, SpaceMission)->status, "Landed on the Moon");
    assert_true(speed > 0 && speed < 3);
    const SpaceBody *moon = space_body(universe_of(game), SPACE_MOON);
    const double legs = flown_craft(game)->center.y - flown_craft(game)->lower.y;
    assert_near(space_height_above_ground(moon, flown(game)->state.position, universe_of(game)->now), legs, 0.5);
    assert_vector(flown(game)->state.velocity, space_body_wind(moon, flown(game)->state.position), 0.1);
    tern_app_destroy(game.app);
}

TEST(a_burn_of_minutes_along_its_marker_still_gives_the_planned_orbit)
{
    const Game game = start_empty(false);
    const double low = EARTH_RADIUS + 2e5, high = 5e7;
    const TernEntity craft = add_in_orbit(game, "moonshot", SPACE_EARTH, circle(EARTH_MU, low));
    const double burn = sqrt(EARTH_MU * (2 / low - 2 / (low + high))) - sqrt(EARTH_MU / low);
    press(game, "stage");
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_PLAN, .moment = 130 * SPACE_RATE, .plan = {burn, 0, 0}));
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_HOLD, .hold = SPACE_HOLD_MANEUVER));
    double left = burn;
    for (int tick = 0; tick < 400 * SPACE_RATE && left > 0.2; tick++) {
        hold(game, "throttle_lever", (float)(left / 5));
        run(game, 1);
        left = tern_dvec3_length(tern_get(game.world, craft, SpaceManeuver)->left);
    }
    assert_near(space_elements(flown(game)->state, EARTH_MU).semi_major_axis, (low + high) / 2, 1e4);
    tern_app_destroy(game.app);
}

int run_mission_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_stage_rocket_reaches_its_orbit), cmocka_unit_test(with_five_tonnes_on_top_it_runs_dry),
        cmocka_unit_test(the_moon_rocket_comes_to_rest_on_the_moon),
        cmocka_unit_test(a_burn_of_minutes_along_its_marker_still_gives_the_planned_orbit)};
    return cmocka_run_group_tests_name("missions", tests, NULL, NULL);
}

static ShellOutcome succeed(const char *mission, const char *flag, int number)
{
    char arguments[128];
    snprintf(arguments, sizeof arguments, "%s --headless --hash %s %d", mission, flag, number);
    const ShellOutcome outcome = tern_space(arguments);
    if (outcome.status != 0) {
        fail_msg("%s: %s", arguments, outcome.text);
    }
    return outcome;
}

TEST(each_mission_has_one_hash_on_any_number_of_threads)
{
    static const char *const missions[] = {"auto-orbit", "auto-moon"};
    for (size_t i = 0; i < TERN_COUNT(missions); i++) {
        const ShellOutcome one = succeed(missions[i], "--threads", 1);
        assert_string_equal(succeed(missions[i], "--threads", 2).text, one.text);
        assert_string_equal(succeed(missions[i], "--threads", 3).text, one.text);
        assert_string_equal(succeed(missions[i], "--simulation-only --threads", 8).text, one.text);
    }
}

TEST(the_autopilots_cope_with_other_ground_other_pulls_and_another_rocket)
{
    for (int seed = 1; seed <= 3; seed++) {
        succeed("auto-moon", "--seed", seed);
    }
    // From a low orbit, the landing takes about 1,900 m/s of the lander's 3,690, which leaves 5 t.
    const ShellOutcome perturbed = succeed("auto-moon", "--n-body --seed", 4);
    assert_true(number_after(&perturbed, "mass of ") > 4500);
    succeed("auto-orbit", "--craft selene --seed", 5);
}

int run_agreement_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mission_has_one_hash_on_any_number_of_threads),
        cmocka_unit_test(the_autopilots_cope_with_other_ground_other_pulls_and_another_rocket)};
    return cmocka_run_group_tests_name("agreement", tests, NULL, NULL);
}
