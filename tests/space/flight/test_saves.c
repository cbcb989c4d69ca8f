// Saves that are old, or edited.
#include "flight.h"

// The scenario "lander" after ten ticks, as version 1 of the game wrote it. Never write it anew.
static Game load_version_1(void)
{
    const Game game = start_scenario("builder", 1);
    if (!tern_load(game.app, FLIGHT_FIXTURES "/version1.save.yaml")) {
        fail_msg("%s", tern_error());
    }
    return game;
}

static double climb(Game game)
{
    return tern_dvec3_dot(flown(game)->state.velocity, tern_dvec3_normalize(flown(game)->state.position));
}

TEST(a_quick_save_of_version_1_still_flies)
{
    const Game game = load_version_1();
    assert_string_equal(tern_app_scenario(game.app), "lander");
    assert_string_equal(flown_craft(game)->name, "Lander");
    assert_near(flown_craft(game)->mass, 9400, 0.01);
    // It began 1,500 m up, sinking at 10 m/s.
    run(game, SPACE_RATE - 10);
    assert_near(climb(game), -10 - 1.624, 0.02);
    assert_near(flown(game)->height, 1500 - 10.8, 10);

    const SpaceThruster engine =
        *tern_get(game.world, find_on(game, pilot_of(game)->craft, TERN_TYPE(SpaceEngine)), SpaceThruster);
    press(game, "throttle_full");
    run(game, SPACE_RATE);
    const double exhaust = engine.isp * SPACE_G0, mass = 9400 - engine.thrust / exhaust;
    assert_near(flown_craft(game)->mass, mass, 0.01);
    assert_near(climb(game), -10 - 2 * 1.624 + exhaust * log(9400 / mass), 0.04);
    tern_app_destroy(game.app);
}

TEST(a_clock_at_the_end_of_its_numbers_still_runs)
{
    static const int64_t moments[] = {INT64_MIN, INT64_MAX};
    for (size_t i = 0; i < TERN_COUNT(moments); i++) {
        const Game game = start_scenario("auto-moon", 1);
        run(game, 5);
        tern_edit_resource(game.world, SpaceUniverse)->now = moments[i];
        tern_edit(game.world, pilot_of(game)->craft, SpaceManeuver)->moment = moments[i];
        tern_edit_resource(game.world, SpacePilot)->warp_until = INT64_MAX;
        run(game, 1);
        assert_true(universe_of(game)->now > (i ? INT64_C(1) << 53 : 0));
        tern_app_destroy(game.app);
    }
}

int run_save_tests(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_quick_save_of_version_1_still_flies),
                                       cmocka_unit_test(a_clock_at_the_end_of_its_numbers_still_runs)};
    return cmocka_run_group_tests_name("saves", tests, NULL, NULL);
}
