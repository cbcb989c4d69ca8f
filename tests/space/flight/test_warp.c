// Time warp, spheres of influence, manoeuvres and several craft at once.
#include "flight.h"

#include "space/pilot/autopilot.h"

#include <stdlib.h>

#define TOP (SPACE_WARP_LEVELS - 1)

static SpaceState ellipse(double periapsis, double apoapsis, double anomaly)
{
    const double e = (apoapsis - periapsis) / (apoapsis + periapsis);
    return space_state_of(
        &(SpaceElements){.semi_latus = periapsis * (1 + e), .eccentricity = e, .inclination = 0.4, .anomaly = anomaly},
        EARTH_MU);
}

static void toggle_warp(Game game, int times)
{
    for (int i = 0; i < times; i++) {
        set_warp(game, SPACE_FIRST_RAILS_LEVEL + (uint32_t)i % (SPACE_WARP_LEVELS - SPACE_FIRST_RAILS_LEVEL));
        run(game, 1);
        assert_int_equal(flown(game)->regime, SPACE_REGIME_ORBITING);
        set_warp(game, 0);
        run(game, 1 + i % 2);
        assert_int_equal(flown(game)->regime, SPACE_REGIME_RIGID);
    }
}

TEST(a_thousand_warps_leave_the_orbit_alone)
{
    const Game game = start_empty(false);
    const SpaceState start = ellipse(EARTH_RADIUS + 2e5, EARTH_RADIUS + 1e8, 1);
    add_in_orbit(game, "hopper", SPACE_EARTH, start);
    toggle_warp(game, 1000);
    const SpaceElements after = space_elements(flown(game)->state, EARTH_MU);
    assert_near(after.periapsis, EARTH_RADIUS + 2e5, 1);
    assert_near(after.apoapsis, EARTH_RADIUS + 1e8, 1);
    assert_true(universe_of(game)->now > 166 * 100000);
    assert_vector(flown(game)->state.position,
                  space_kepler(start, EARTH_MU, (double)universe_of(game)->now / SPACE_RATE, NULL).position, 1);
    tern_app_destroy(game.app);
}

TEST(nor_do_they_move_a_lopsided_craft_that_spins)
{
    const Game game = start_empty(false);
    const SpaceState start = ellipse(EARTH_RADIUS + 2e5, EARTH_RADIUS + 1e6, 1);
    const TernEntity craft = add_in_orbit(game, "hopper", SPACE_EARTH, start);
    tern_spawn(game.world, (TernParent, .entity = craft), (TernTransform, .position = {6, -3, 2}),
               (TernCollider, .shape = TERN_SHAPE_BOX),
               (SpacePart, .dry_mass = 3000, .mount = tern_first_child(game.world, craft)));
    space_refit(game.world, craft);
    tern_edit(game.world, craft, SpaceControls)->hold = SPACE_HOLD_OFF;
    tern_edit(game.world, craft, SpaceFlight)->spin = tern_dvec3(0.6, 0, 0.8);
    toggle_warp(game, 1000);
    assert_true(tern_dvec3_length(flown(game)->spin) > 0.7);
    assert_true(fabsf(flown_craft(game)->center.x) > 1);
    const SpaceState exact = space_kepler(start, EARTH_MU, (double)universe_of(game)->now / SPACE_RATE, NULL);
    assert_vector(flown(game)->state.velocity, exact.velocity, 1e-3);
    assert_near(space_elements(flown(game)->state, EARTH_MU).apoapsis, EARTH_RADIUS + 1e6, 1);
    tern_app_destroy(game.app);
}

TERN_RESOURCE(Lost, (SpaceLoss, last));

TERN_SYSTEM(note_losses, write_res(Lost, lost), receive(SpaceLoss, losses, count))
{
    lost->last = count ? losses[count - 1] : lost->last;
}

static bool watch_losses(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (Lost));
    return tern_add_system(app, note_losses, .stage = TERN_LAST);
}

// A dive that would be through the Moon and out again within one tick of the highest warp.
static const SpaceState dive = {{-2.5e6, 1e6, 0}, {5000, 0, 0}};

TEST(a_craft_hits_the_ground_at_the_same_moment_at_every_warp)
{
    static const TernFeature losses = {.name = "losses", .setup = watch_losses};
    SpaceLoss first = {0};
    for (uint32_t level = SPACE_FIRST_RAILS_LEVEL; level <= TOP; level++) {
        const Game game = start_empty(false);
        assert_true(tern_app_add_feature(game.app, &losses, NULL));
        add_in_orbit(game, "hopper", SPACE_EARTH, circle(EARTH_MU, 1e7));
        const TernEntity diver = add_in_orbit(game, "hopper", SPACE_MOON, dive);
        set_warp(game, level);
        while (tern_alive(game.world, diver) && universe_of(game)->now < 400000) {
            run(game, 1);
        }
        const SpaceLoss loss = tern_resource(game.world, Lost)->last;
        first = first.moment ? first : loss;
        assert_int_equal(loss.moment, first.moment);
        assert_true(loss.speed > 5000);
        const SpaceBody *moon = space_body(universe_of(game), SPACE_MOON);
        const TernDVec3 there = space_kepler(dive, moon->mu, (double)loss.moment / SPACE_RATE, NULL).position;
        assert_near(space_height_above_ground(moon, there, loss.moment), 0, 100); // What it covers in a moment.
        tern_app_destroy(game.app);
    }
}

TEST(warp_ends_above_the_ground_and_the_pilot_crashes_at_one_moment)
{
    int64_t first_stop = 0, first_crash = 0;
    for (uint32_t level = SPACE_FIRST_RAILS_LEVEL; level <= TOP; level++) {
        const Game game = start_empty(false);
        add_in_orbit(game, "hopper", SPACE_MOON, dive);
        set_warp(game, level);
        while (pilot_of(game)->warp > 0) {
            run(game, 1);
        }
        assert_int_equal(pilot_of(game)->stop, SPACE_WARP_TOO_LOW);
        const double ceiling = space_body_ceiling(space_body(universe_of(game), SPACE_MOON));
        assert_near(tern_dvec3_length(flown(game)->state.position), ceiling - 50, 50);
        first_stop = first_stop ? first_stop : universe_of(game)->now;
        assert_int_equal(universe_of(game)->now, first_stop);
        for (int tick = 0; tick < 600 && !pilot_of(game)->crash_tick; tick++) {
            run(game, 1);
        }
        assert_true(pilot_of(game)->crash_tick > 0);
        first_crash = first_crash ? first_crash : universe_of(game)->now;
        assert_int_equal(universe_of(game)->now, first_crash);
        tern_app_destroy(game.app);
    }
}

// On the way to the Moon, from a burn that the planner found.
static SpaceConic transfer_orbit(const SpaceUniverse *universe)
{
    const SpaceState parked = circle(EARTH_MU, EARTH_RADIUS + 2e5);
    const SpaceFlight flight = {.body = SPACE_EARTH, .state = parked, .orbit = {parked, 0, EARTH_MU}};
    const SpaceOrder order = space_plan_transfer(universe, &flight, MOON_RADIUS + 1e5);
    const SpaceManeuver maneuver = space_plan(universe, &flight, order.moment, order.plan);
    return space_after_maneuver(universe, &flight, &maneuver).conic;
}

TEST(an_encounter_comes_at_one_moment_wherever_warp_begins)
{
    const Game game = start_empty(false);
    const SpaceConic conic = transfer_orbit(universe_of(game));
    SpacePatch patches[4];
    assert_true(space_predict(universe_of(game), SPACE_EARTH, &conic, conic.epoch, patches, 4) >= 3);
    assert_int_equal(patches[0].end, SPACE_PATCH_ENCOUNTER);
    assert_int_equal(patches[1].end, SPACE_PATCH_ESCAPE);
    assert_near(space_elements(patches[1].conic.state, patches[1].conic.mu).periapsis, MOON_RADIUS + 1e5, 2000);
    const int64_t entry = patches[0].until;
    for (int64_t moment = entry - 1; moment <= entry; moment++) {
        const TernDVec3 moon = space_body_from(universe_of(game), SPACE_MOON, SPACE_EARTH, moment).position;
        const bool inside = tern_dvec3_distance(space_conic_at(&conic, moment).position, moon) <
                            universe_of(game)->bodies[SPACE_MOON].influence;
        assert_int_equal(inside, moment == entry);
    }

    const TernEntity craft = add_in_orbit(game, "hopper", SPACE_EARTH, conic.state);
    TernSnapshot *start = tern_snapshot_create();
    tern_snapshot_take(start, game.world);
    for (int64_t i = 0; i < 36; i++) {
        assert_true(tern_app_restore(game.app, start));
        SpaceUniverse *universe = tern_edit_resource(game.world, SpaceUniverse);
        space_universe_advance(universe, conic.epoch + (entry - conic.epoch) * i / 36);
        space_put_in_orbit(game.world, craft, SPACE_EARTH, space_conic_at(&conic, universe->now));
        run(game, 2);
        set_warp(game, TOP);
        while (pilot_of(game)->warp > 0 && universe->now <= entry) {
            run(game, 1);
        }
        assert_int_equal(pilot_of(game)->stop, SPACE_WARP_ENCOUNTER);
        assert_int_equal(universe->now, entry);
        assert_int_equal(flown(game)->body, SPACE_MOON);
        assert_vector(flown(game)->state.velocity, patches[1].conic.state.velocity, 1e-6);
    }
    tern_snapshot_destroy(start);
    tern_app_destroy(game.app);
}

TEST(a_rigid_craft_crosses_a_sphere_without_a_jolt_and_its_neighbour_too)
{
    const Game game = start_empty(false);
    const double edge = universe_of(game)->bodies[SPACE_MOON].influence;
    const TernEntity craft = add_in_orbit(game, "hopper", SPACE_MOON, (SpaceState){{edge - 1000, 0, 0}, {1000, 0, 0}});
    const TernEntity other = add_in_orbit(game, "hopper", SPACE_MOON, (SpaceState){{edge - 1300, 0, 0}, {1000, 0, 0}});
    run(game, 2);
    const float apart =
        tern_vec3_distance(tern_body_info(game.world, craft).center, tern_body_info(game.world, other).center);
    assert_near(apart, 300, 0.1);
    run(game, 2 * SPACE_RATE - 2);
    assert_int_equal(flown(game)->body, SPACE_EARTH);
    assert_int_equal(tern_get(game.world, other, SpaceFlight)->body, SPACE_EARTH);
    const SpaceState moon = space_body_from(universe_of(game), SPACE_MOON, SPACE_EARTH, universe_of(game)->now);
    assert_vector(flown(game)->state.position, tern_dvec3_add(moon.position, tern_dvec3(edge + 1000, 0, 0)), 0.01);
    assert_vector(flown(game)->state.velocity, tern_dvec3_add(moon.velocity, tern_dvec3(1000, 0, 0)), 0.01);
    assert_near(tern_vec3_distance(tern_body_info(game.world, craft).center, tern_body_info(game.world, other).center),
                apart, 0.01);
    tern_app_destroy(game.app);
}

TEST(a_craft_that_escapes_the_earth_circles_the_sun)
{
    const Game game = start_empty(false);
    add_in_orbit(game, "hopper", SPACE_EARTH, (SpaceState){{1e7, 0, 0}, {0, 0, 12000}});
    set_warp(game, TOP);
    run(game, 100);
    assert_int_equal(flown(game)->body, SPACE_SUN);
    const SpaceState earth = space_body_from(universe_of(game), SPACE_EARTH, SPACE_SUN, universe_of(game)->now);
    assert_near(tern_dvec3_distance(flown(game)->state.position, earth.position), 924646.8e3, 1e5);
    tern_app_destroy(game.app);
}

TEST(warp_is_refused_under_thrust_and_in_the_air_but_not_on_the_pad)
{
    const Game game = start_scenario("launch", 1);
    set_warp(game, TOP);
    run(game, 52);
    assert_true(universe_of(game)->now > 86400 * SPACE_RATE);
    assert_near(tern_dvec3_length(flown(game)->state.velocity), 465.10, 0.01);
    press(game, "stage");
    run(game, 5 * SPACE_RATE);
    assert_int_equal(pilot_of(game)->warp, 0);
    assert_true(flown(game)->height > 50);
    for (int i = 0; i < 5; i++) {
        press(game, "warp_faster");
        run(game, 1);
    }
    assert_int_equal(pilot_of(game)->warp, SPACE_FIRST_RAILS_LEVEL - 1);
    assert_int_equal(pilot_of(game)->stop, SPACE_WARP_THRUSTING);
    press(game, "throttle_cut");
    press(game, "warp_faster");
    run(game, 1);
    assert_int_equal(pilot_of(game)->step, 1);
    assert_int_equal(pilot_of(game)->stop, SPACE_WARP_TOO_LOW);
    tern_app_destroy(game.app);
}

TEST(warp_stops_for_a_manoeuvre_whose_burn_gives_the_planned_orbit)
{
    const Game game = start_empty(false);
    const double low = EARTH_RADIUS + 2e5, high = EARTH_RADIUS + 6e5;
    const TernEntity craft = add_in_orbit(game, "hopper", SPACE_EARTH, circle(EARTH_MU, low));
    const int64_t moment = 3000 * SPACE_RATE;
    const double burn = sqrt(EARTH_MU * (2 / low - 2 / (low + high))) - sqrt(EARTH_MU / low);
    press(game, "stage");
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_PLAN, .moment = moment, .plan = {burn, 0, 0}));
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_HOLD, .hold = SPACE_HOLD_MANEUVER));
    run(game, 3);
    const SpacePatch after =
        space_after_maneuver(universe_of(game), flown(game), tern_get(game.world, craft, SpaceManeuver));
    assert_near(space_elements(after.conic.state, EARTH_MU).apoapsis, high, 0.1);

    set_warp(game, TOP);
    run(game, 100);
    assert_int_equal(pilot_of(game)->stop, SPACE_WARP_ARRIVED);
    const double seconds = burn * flown_craft(game)->mass / 1e5;
    assert_in_range(moment - universe_of(game)->now, 28 * SPACE_RATE, (30 + seconds) * SPACE_RATE);
    run(game, (int)((double)(moment - universe_of(game)->now) - seconds / 2 * SPACE_RATE));
    for (int tick = 0; tick < 2000; tick++) {
        const double left = tern_dvec3_length(tern_get(game.world, craft, SpaceManeuver)->left);
        hold(game, "throttle_lever", left > 0.1 ? (float)(left / 10) : 0);
        run(game, left > 0.1);
    }
    assert_near(space_elements(flown(game)->state, EARTH_MU).apoapsis, high, 1000);
    tern_app_destroy(game.app);
}

TEST(the_slow_warps_stop_for_a_manoeuvre_too)
{
    const Game game = start_empty(false);
    add_in_orbit(game, "hopper", SPACE_EARTH, circle(EARTH_MU, 1e7));
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_PLAN, .moment = 31 * (int64_t)SPACE_RATE, .plan = {1, 0, 0}));
    set_warp(game, SPACE_FIRST_RAILS_LEVEL - 1);
    run(game, SPACE_RATE - 1);
    assert_int_equal(pilot_of(game)->warp, SPACE_FIRST_RAILS_LEVEL - 1);
    run(game, 1);
    assert_int_equal(pilot_of(game)->warp, 0);
    assert_int_equal(pilot_of(game)->stop, SPACE_WARP_ARRIVED);
    tern_app_destroy(game.app);
}

TERN_QUERY(Flights, entity(id), read(SpaceFlight, flight), read(SpaceCraft, craft));

TEST(ten_rockets_fly_on_in_and_out_of_the_solver_and_each_can_be_flown)
{
    const Game game = start_scenario("vehicles", 1);
    run(game, 10 * SPACE_RATE);
    TernQuery *all = tern_query(game.world, Flights);
    double heights[10] = {0};
    size_t rigid = 0;
    tern_each (Flights, row, all) {
        heights[strtol(row.craft->name + strlen("Hopper "), NULL, 10) - 1] = row.flight->height;
        rigid += row.flight->regime == SPACE_REGIME_RIGID;
    }
    assert_in_range(rigid, 3, 7);
    for (int i = 2; i < 10; i++) {
        // Each is below where it would be without air, and above the one before.
        assert_true(heights[i] < 12 + 500 * i - 9.76 * 50 && heights[i] > heights[i - 1] + 200);
    }
    const TernEntity first = pilot_of(game)->craft;
    size_t visited = 0;
    do {
        const double before = flown(game)->height;
        const TernEntity left = pilot_of(game)->craft;
        press(game, "next_craft");
        run(game, 1);
        assert_near(tern_get(game.world, left, SpaceFlight)->height, before, 450.0 / SPACE_RATE);
        assert_true(tern_vec3_length(tern_get(game.world, pilot_of(game)->craft, TernTransform)->position) < 20);
    } while (++visited < 20 && !tern_entity_equal(pilot_of(game)->craft, first));
    assert_in_range(visited, 9, 10);
    tern_app_destroy(game.app);
}

int run_warp_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_warps_leave_the_orbit_alone),
        cmocka_unit_test(nor_do_they_move_a_lopsided_craft_that_spins),
        cmocka_unit_test(a_craft_hits_the_ground_at_the_same_moment_at_every_warp),
        cmocka_unit_test(warp_ends_above_the_ground_and_the_pilot_crashes_at_one_moment),
        cmocka_unit_test(an_encounter_comes_at_one_moment_wherever_warp_begins),
        cmocka_unit_test(a_rigid_craft_crosses_a_sphere_without_a_jolt_and_its_neighbour_too),
        cmocka_unit_test(a_craft_that_escapes_the_earth_circles_the_sun),
        cmocka_unit_test(warp_is_refused_under_thrust_and_in_the_air_but_not_on_the_pad),
        cmocka_unit_test(warp_stops_for_a_manoeuvre_whose_burn_gives_the_planned_orbit),
        cmocka_unit_test(the_slow_warps_stop_for_a_manoeuvre_too),
        cmocka_unit_test(ten_rockets_fly_on_in_and_out_of_the_solver_and_each_can_be_flown),
    };
    return cmocka_run_group_tests_name("warp", tests, NULL, NULL);
}
