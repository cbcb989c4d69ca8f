// Coming down, and coming to rest.
#include "flight.h"

#define BARREL FLIGHT_FIXTURES "/no-helm.craft.yaml"

static const TernDVec3 slope = {1, 0, 0}; // On the Moon, a crater's.

TEST(a_lander_with_its_rcs_on_comes_to_rest_on_a_slope_and_may_warp)
{
    const Game game = start_empty(false);
    add_above_ground(game, "lander", SPACE_MOON, tern_dvec3_normalize(tern_dvec3(2, 1, 0.3)), 4.5);
    press(game, "rcs");
    run(game, 6 * SPACE_RATE);
    const float mass = flown_craft(game)->mass;
    run(game, SPACE_RATE);
    assert_near(flown_craft(game)->mass, mass, 0);
    set_warp(game, SPACE_FIRST_RAILS_LEVEL);
    run(game, 1);
    assert_int_equal(flown(game)->regime, SPACE_REGIME_LANDED);
    tern_app_destroy(game.app);
}

// On its side, just over the ground.
static TernEntity add_barrel(Game game)
{
    const TernEntity barrel = add_above_ground(game, BARREL, SPACE_MOON, slope, 1.2);
    tern_edit(game.world, barrel, SpaceFlight)->attitude = tern_dquat_from_axis_angle(slope, 0.4);
    return barrel;
}

TEST(a_toppled_tank_stops_rolling)
{
    const Game game = start_empty(false);
    add_barrel(game);
    run(game, 10 * SPACE_RATE);
    assert_true(flown(game)->resting >= SPACE_AT_REST);
    tern_app_destroy(game.app);
}

TEST(one_that_is_left_before_it_has_settled_stays_on_its_side)
{
    const Game game = start_empty(false);
    const TernEntity barrel = add_barrel(game), far = add_in_orbit(game, "hopper", SPACE_EARTH, circle(EARTH_MU, 1e7));
    for (int tick = 0; tick < 2 * SPACE_RATE && flown(game)->touchdown == 0; tick++) {
        run(game, 1);
    }
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_FLY, .craft = far));
    run(game, SPACE_RATE);
    const SpaceFlight *flight = tern_get(game.world, barrel, SpaceFlight);
    assert_int_equal(flight->regime, SPACE_REGIME_LANDED);
    assert_near(tern_dvec3_dot(tern_dquat_rotate(flight->attitude, tern_dvec3(0, 1, 0)), slope), 0, 0.3);
    tern_app_destroy(game.app);
}

TEST(a_parachute_stays_open_while_another_craft_is_flown)
{
    const Game game = start_empty(false);
    add_in_orbit(game, "hopper", SPACE_EARTH, circle(EARTH_MU, 1e7));
    const TernEntity craft = add_above_ground(game, "hopper", SPACE_EARTH, tern_dvec3(1, 0, 0), 500);
    for (int stage = 0; stage < 2; stage++) {
        tern_edit(game.world, craft, SpaceControls)->stage = true;
        run(game, 1);
    }
    run(game, 4 * SPACE_RATE);
    press(game, "next_craft");
    run(game, SPACE_RATE);
    const SpaceBody *earth = space_body(universe_of(game), SPACE_EARTH);
    const SpaceState now = flown(game)->state;
    const double density = space_air_density(&earth->air, tern_dvec3_length(now.position) - EARTH_RADIUS);
    const double terminal = sqrt(2 * flown_craft(game)->mass * 9.764 / (density * 650));
    assert_near(tern_dvec3_distance(now.velocity, space_body_wind(earth, now.position)), terminal, 0.02 * terminal);
    tern_app_destroy(game.app);
}

TEST(with_the_last_craft_gone_the_frame_stays_above_the_ground_whatever_is_pressed)
{
    const Game game = start_empty(false);
    const TernEntity craft =
        add_in_orbit(game, "hopper", SPACE_MOON, (SpaceState){{MOON_RADIUS + 2e4, 0, 0}, {-9e3, 0, 0}});
    run(game, 2);
    tern_despawn(game.world, craft);
    for (size_t i = 0; i < 15 * TERN_COUNT(actions); i++) {
        press(game, actions[i % TERN_COUNT(actions)]);
        run(game, 1);
    }
    const SpaceUniverse *universe = universe_of(game);
    assert_true(pilot_of(game)->crash_tick > 0);
    assert_true(
        space_height_above_ground(space_body(universe, SPACE_MOON), universe->frame.state.position, universe->now) > 0);
    tern_app_destroy(game.app);
}

int run_ground_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lander_with_its_rcs_on_comes_to_rest_on_a_slope_and_may_warp),
        cmocka_unit_test(a_toppled_tank_stops_rolling),
        cmocka_unit_test(one_that_is_left_before_it_has_settled_stays_on_its_side),
        cmocka_unit_test(a_parachute_stays_open_while_another_craft_is_flown),
        cmocka_unit_test(with_the_last_craft_gone_the_frame_stays_above_the_ground_whatever_is_pressed),
    };
    return cmocka_run_group_tests_name("ground", tests, NULL, NULL);
}
