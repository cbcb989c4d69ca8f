// Machines, thrust, staging and breaking.
#include "flight.h"

#include "space/craft/steering.h"

static const SpaceState far_out = {{3e8, 0, 0}, {0, 0, 1152}};

static TernEntity add_part(Game game, TernEntity craft, float y, float mass)
{
    return tern_spawn(game.world, (TernParent, .entity = craft), (TernTransform, .position = {0, y, 0}),
                      (SpacePart, .dry_mass = mass, .stage = 1, .mount = tern_first_child(game.world, craft)),
                      (TernCollider, .shape = TERN_SHAPE_BOX));
}

// A one-metre cube of 3,000 kg with a helm and 200 kN at 300 s, and below it one of 1,000 kg that holds `fuel`.
static TernEntity add_rocket(Game game, double fuel)
{
    const TernEntity craft = tern_spawn(game.world, (TernTransform));
    tern_set(game.world, add_part(game, craft, 0, 3000), (SpaceHelm, .torque = 1000), (SpaceEngine),
             (SpaceThruster, .thrust = 2e5f, .isp = 300));
    if (fuel > 0) {
        tern_set(game.world, add_part(game, craft, -4, 1000), (SpaceTank, .capacity = (float)fuel, .fuel = fuel));
    }
    space_commission(game.world, craft, "Rocket");
    space_put_in_orbit(game.world, craft, SPACE_EARTH, far_out);
    return craft;
}

static double gained(Game game)
{
    const SpaceState coasting = space_kepler(far_out, EARTH_MU, (double)universe_of(game)->now / SPACE_RATE, NULL);
    return tern_dvec3_distance(flown(game)->state.velocity, coasting.velocity);
}

static void check_mass(Game game, double tank)
{
    const double mass = 3000 + tank, centre = -4 * tank / mass;
    assert_near(flown_craft(game)->mass, mass, 0.01);
    assert_near(flown_craft(game)->center.y, centre, 1e-5);
    assert_near(flown_craft(game)->inertia.y, mass / 6, 0.01);
    assert_near(flown_craft(game)->inertia.x, mass / 6 + 3000 * centre * centre + tank * (4 + centre) * (4 + centre),
                0.1);
}

TEST(a_burn_follows_the_rocket_equation_and_the_body_follows_the_fuel)
{
    const Game game = start_empty(false);
    add_rocket(game, 6000);
    assert_near(space_fuel_flow(2e5, 300), 67.98108, 1e-5);
    run(game, 1);
    check_mass(game, 7000);
    press(game, "stage");
    press(game, "throttle_full");
    run(game, 40 * SPACE_RATE);
    check_mass(game, 7000 - 40 * 67.98108);
    double seconds = 40;
    while (flown_craft(game)->thrust > 0) {
        run(game, 1);
        seconds += flown_craft(game)->thrust / 2e5 / SPACE_RATE;
    }
    check_mass(game, 1000);
    assert_near(seconds, 88.25985, 1e-4);
    // A step takes the mass at its end, which gives half a step's share more.
    assert_near(gained(game), 2695.7228 + (50 - 20) / 2.0 / SPACE_RATE, 0.02);
    tern_app_destroy(game.app);
}

static void press_everything(Game game)
{
    for (size_t i = 0; i < 2 * TERN_COUNT(actions); i++) {
        press(game, actions[i % TERN_COUNT(actions)]);
        run(game, 2);
        assert_near(flown_craft(game)->thrust, 0, 0);
    }
}

TEST(without_a_tank_no_control_gives_thrust)
{
    const Game game = start_empty(false);
    add_rocket(game, 0);
    press_everything(game);
    assert_near(gained(game), 0, 1e-4);
    tern_app_destroy(game.app);
}

TEST(nor_in_the_tick_in_which_the_tank_was_destroyed)
{
    for (int struck = 0; struck < 2; struck++) {
        const Game game = start_empty(false);
        const TernEntity craft = add_rocket(game, 6000), tank = find_on(game, craft, TERN_TYPE(SpaceTank));
        press(game, "stage");
        press(game, "throttle_full");
        run(game, 2);
        assert_near(flown_craft(game)->thrust, 2e5, 1);
        if (struck) {
            tern_post(game.app, (TernContactEvent, .colliders = {tank}, .speed = 100, .began = true));
        } else {
            tern_despawn(game.world, tank);
        }
        run(game, 1);
        assert_false(tern_alive(game.world, tank));
        assert_near(flown_craft(game)->thrust, 0, 0);
        press_everything(game);
        tern_app_destroy(game.app);
    }
}

TEST(a_key_still_held_from_the_builder_leaves_the_throttle_open)
{
    const Game game = start_scenario("builder", 1);
    hold(game, "throttle", -1);
    run(game, 1);
    tern_enter_scenario(game.world, "launch");
    run(game, 10);
    assert_near(tern_get(game.world, pilot_of(game)->craft, SpaceControls)->throttle, 1, 0);
    hold(game, "throttle", 0);
    run(game, 1);
    hold(game, "throttle", -1);
    run(game, 45); // Half of the lever's way.
    assert_near(tern_get(game.world, pilot_of(game)->craft, SpaceControls)->throttle, 0.5, 1e-5);
    tern_app_destroy(game.app);
}

TEST(a_nozzles_valve_is_the_sum_of_two_cosines)
{
    const TernVec3 arm = {0, 2, 0}, along_z = {0, 0, 1}, none = {0, 0, 0}, slanted = {0.6f, 0, 0.8f};
    assert_near(space_rcs_mix(arm, along_z, tern_vec3(1, 0, 0), none), 1, 1e-6);
    assert_near(space_rcs_mix(arm, along_z, slanted, none), 0.6, 1e-6);
    assert_near(space_rcs_mix(arm, along_z, none, slanted), 0.8, 1e-6);
    assert_near(space_rcs_mix(arm, along_z, slanted, slanted), 1, 0);
    assert_near(space_rcs_mix(arm, along_z, tern_vec3(-1, 0, 0), none), 0, 0);
    assert_near(space_rcs_mix(arm, along_z, tern_vec3(0.009f, 1, 0), none), 0, 0);
}

static TernDVec3 own_spin(Game game)
{
    return tern_dquat_rotate(tern_dquat_inverse(flown(game)->attitude), flown(game)->spin);
}

TEST(the_stick_turns_the_craft_as_its_pilot_expects_by_wheels_rcs_and_gimbal)
{
    static const TernDVec3 axes[] = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    for (size_t i = 0; i < 9; i++) {
        const Game game = start_empty(false);
        const TernEntity craft = add_in_orbit(game, "hopper", SPACE_EARTH, far_out);
        const float wheels = tern_get(game.world, craft, SpaceSteering)->wheels;
        tern_edit(game.world, craft, SpaceSteering)->wheels = i < 3 ? wheels : 0;
        *tern_edit(game.world, craft, SpaceControls) =
            (SpaceControls){.rcs = i / 3 == 1, .stage = i / 3 == 2, .throttle = 1};
        run(game, 1);
        tern_edit(game.world, craft, SpaceSteering)->wheels = i < 3 ? wheels : 0;
        hold(game, actions[i % 3], 1);
        run(game, 6);
        assert_vector(tern_dvec3_normalize(own_spin(game)), axes[i % 3], 0.05);
        if (i == 0) {
            assert_near(own_spin(game).x, wheels / flown_craft(game)->inertia.x * 0.1, 1e-4);
        }
        tern_app_destroy(game.app);
    }
}

TEST(rcs_shifts_the_craft_and_costs_fuel)
{
    static const TernDVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < 3; i++) {
        const Game game = start_empty(false);
        add_in_orbit(game, "lander", SPACE_EARTH, far_out);
        press(game, "rcs");
        run(game, 1);
        const float mass = flown_craft(game)->mass;
        hold(game, actions[3 + i], 1);
        run(game, 60);
        assert_true(tern_dvec3_dot(tern_dvec3_normalize(tern_dvec3_from_vec3(flown_craft(game)->felt)), axes[i]) >
                    0.98);
        assert_true(flown_craft(game)->mass < mass - 0.1f);
        tern_app_destroy(game.app);
    }
}

TEST(attitude_hold_stops_a_tumble_and_finds_each_direction)
{
    const Game game = start_empty(false);
    const TernEntity craft = add_in_orbit(game, "hopper", SPACE_EARTH, far_out);
    tern_edit(game.world, craft, SpaceFlight)->spin = tern_dvec3(1, -0.5, 0.3);
    run(game, 8 * SPACE_RATE);
    assert_near(tern_dvec3_length(flown(game)->spin), 0, 1e-3);
    // It flies along +Z at +X, so its orbit's normal is -Y.
    static const TernDVec3 wanted[] = {{0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}};
    for (size_t i = 0; i < TERN_COUNT(wanted); i++) {
        press(game, "next_hold");
        run(game, 11 * SPACE_RATE);
        assert_vector(tern_dquat_rotate(flown(game)->attitude, tern_dvec3(0, 1, 0)), wanted[i], 0.01);
    }
    assert_near(gained(game), 0, 1e-4);
    tern_app_destroy(game.app);
}

TERN_QUERY(Bodies, read(SpaceCraft, craft), read(SpaceFlight, flight));

TEST(staging_splits_a_spinning_craft_and_keeps_its_mass_and_momentum)
{
    const Game game = start_empty(false);
    const TernEntity craft = add_in_orbit(game, "swift", SPACE_EARTH, far_out);
    tern_edit(game.world, craft, SpaceControls)->hold = SPACE_HOLD_OFF;
    tern_edit(game.world, craft, SpaceFlight)->spin = tern_dvec3(0.1, 0, 0);
    static const float masses[] = {104000, 18000, 1500};
    for (size_t stage = 0; stage < 3; stage++) {
        press(game, "stage");
        run(game, 30);
        assert_int_equal(count_with(game, TERN_TYPE(SpaceCraft)), stage + 1);
        assert_near(flown_craft(game)->mass, masses[stage], stage == 2 ? 400 : 0.1); // The payload has a decoupler.
    }
    double mass = 0;
    TernDVec3 momentum = {0, 0, 0};
    tern_each (Bodies, row, tern_query(game.world, Bodies)) {
        assert_int_equal(row.craft->crewed, row.craft->mass < 2000);
        mass += row.craft->mass;
        momentum = tern_dvec3_add_scaled(momentum, row.flight->state.velocity, row.craft->mass);
    }
    assert_near(mass, 104000, 0.1);
    assert_vector(tern_dvec3_scale(momentum, 1 / mass), space_kepler(far_out, EARTH_MU, 1.5, NULL).velocity, 2e-3);
    assert_true(gained(game) > 0.5);
    tern_app_destroy(game.app);
}

TEST(an_engine_burns_only_the_fuel_on_its_side_of_a_decoupler)
{
    const Game game = start_empty(false);
    const TernEntity upper = find_on(game, add_in_orbit(game, "swift", SPACE_EARTH, far_out), TERN_TYPE(SpaceTank));
    press(game, "stage");
    press(game, "throttle_full");
    run(game, SPACE_RATE);
    assert_near(flown_craft(game)->mass, 104000 - 1.4e6 / (290 * SPACE_G0), 0.1);
    assert_near(tern_get(game.world, upper, SpaceTank)->fuel, 15000, 0);
    tern_app_destroy(game.app);
}

static size_t parts_left_after_falling_at(double speed, bool *crewed)
{
    const Game game = start_empty(false);
    const TernDVec3 up = {0, 1, 0};
    SpaceFlight *flight = tern_edit(game.world, add_above_ground(game, "lander", SPACE_MOON, up, 6), SpaceFlight);
    flight->state.velocity = tern_dvec3_add_scaled(flight->state.velocity, up, -speed);
    flight->orbit.state = flight->state;
    const size_t parts = count_with(game, TERN_TYPE(SpacePart));
    run(game, 4 * SPACE_RATE);
    const size_t left = count_with(game, TERN_TYPE(SpacePart));
    *crewed = pilot_of(game)->crash_tick == 0;
    assert_int_equal(*crewed, count_with(game, TERN_TYPE(SpaceHelm)) > 0);
    tern_app_destroy(game.app);
    return left * 100 / parts;
}

TEST(a_soft_landing_breaks_nothing_a_hard_one_the_legs_and_a_crash_the_craft)
{
    bool crewed = false;
    assert_int_equal(parts_left_after_falling_at(3, &crewed), 100);
    assert_true(crewed);
    assert_in_range(parts_left_after_falling_at(14, &crewed), 10, 95);
    assert_true(crewed);
    for (int speed = 100; speed < 3000; speed *= 4) {
        assert_in_range(parts_left_after_falling_at(speed, &crewed), 0, 50);
        assert_false(crewed);
    }
}

TEST(a_capsule_comes_down_under_its_parachute_and_floats)
{
    const Game game = start_empty(false);
    const SpaceBody *earth = space_body(universe_of(game), SPACE_EARTH);
    TernDVec3 up = {1, 0, 0};
    while (space_ground_height(&earth->shape, up) > -200) {
        up = tern_dquat_rotate(tern_dquat_from_axis_angle(tern_dvec3(0, 0, 1), 0.01), up);
    }
    const TernEntity craft = add_above_ground(game, "hopper", SPACE_EARTH, up, 200);
    SpaceTank *tank = tern_edit(game.world, find_on(game, craft, TERN_TYPE(SpaceTank)), SpaceTank);
    tank->fuel = 0;
    for (int stage = 0; stage < 2; stage++) {
        press(game, "stage");
        run(game, 1);
    }
    run(game, 10 * SPACE_RATE);
    const SpaceParachute *chute = tern_get(game.world, find_on(game, craft, TERN_TYPE(SpaceParachute)), SpaceParachute);
    const double density = space_air_density(&earth->air, flown(game)->height);
    const double terminal = sqrt(2 * flown_craft(game)->mass * 9.764 / (density * chute->drag_area));
    assert_near(-tern_dvec3_dot(flown(game)->state.velocity, tern_dvec3_normalize(flown(game)->state.position)),
                terminal, 0.02 * terminal);
    for (int second = 0; second < 60 && flown(game)->resting < SPACE_AT_REST; second++) {
        run(game, SPACE_RATE);
    }
    assert_true(flown(game)->at_sea && flown(game)->resting >= SPACE_AT_REST && flown_craft(game)->crewed);
    assert_near(flown(game)->height, 0, 0.1);
    assert_near(flown(game)->touchdown, terminal, 0.05 * terminal);
    tern_app_destroy(game.app);
}

TEST(fins_turn_a_rocket_into_the_wind)
{
    const Game game = start_empty(false);
    const TernDVec3 up = {1, 0, 0};
    const TernEntity craft = add_above_ground(game, "swift", SPACE_EARTH, up, 6000);
    SpaceFlight *flight = tern_edit(game.world, craft, SpaceFlight);
    flight->state.velocity = tern_dvec3_add(flight->state.velocity, tern_dvec3(400, 20, 0));
    flight->orbit.state = flight->state;
    tern_edit(game.world, craft, SpaceControls)->hold = SPACE_HOLD_OFF;
    run(game, 20);
    assert_true(flown(game)->spin.z > 1e-3); // From +X toward +Y, the way that it flies.
    tern_app_destroy(game.app);
}

// Ticks with staging, contacts and origin shifts in them.
static void fly_badly(Game game, int from, int until)
{
    for (int tick = from; tick < until; tick++) {
        if (tick == 0 || tick == 150 || tick == 160) {
            press(game, "stage");
        }
        hold(game, "yaw", tick > 30);
        run(game, 1);
    }
}

TEST(a_wreck_has_one_hash_on_any_threads_and_across_a_save)
{
    const Game one = start_scenario("launch", 1), many = start_scenario("launch", 8),
               loaded = start_scenario("orbit", 2);
    fly_badly(one, 0, 300);
    size_t size = 0;
    char *text = tern_save_text(one.app, &size);
    assert_true(tern_load_text(loaded.app, "wreck", text, size));
    tern_free(text);
    fly_badly(one, 300, 700);
    fly_badly(loaded, 300, 700);
    fly_badly(many, 0, 700);
    assert_true(count_with(one, TERN_TYPE(SpacePart)) < 13);
    assert_int_equal(tern_world_hash(many.world), tern_world_hash(one.world));
    assert_int_equal(tern_world_hash(loaded.world), tern_world_hash(one.world));
    tern_app_destroy(one.app);
    tern_app_destroy(many.app);
    tern_app_destroy(loaded.app);
}

TEST(every_scenario_runs_and_leaves_nothing_behind)
{
    const Game game = start_scenario("builder", 1);
    const size_t entities = tern_world_stats(game.world).entities;
    for (size_t i = 0; space_scenario_at(i); i++) {
        tern_enter_scenario(game.world, space_scenario_at(i)->name);
        for (size_t k = 0; k < TERN_COUNT(actions); k++) {
            press(game, actions[k]);
            run(game, 1);
        }
        assert_string_equal(tern_app_scenario(game.app), space_scenario_at(i)->name);
    }
    tern_enter_scenario(game.world, "builder");
    run(game, 1);
    assert_int_equal(tern_world_stats(game.world).entities, entities);
    tern_app_destroy(game.app);
}

int run_craft_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burn_follows_the_rocket_equation_and_the_body_follows_the_fuel),
        cmocka_unit_test(without_a_tank_no_control_gives_thrust),
        cmocka_unit_test(nor_in_the_tick_in_which_the_tank_was_destroyed),
        cmocka_unit_test(a_key_still_held_from_the_builder_leaves_the_throttle_open),
        cmocka_unit_test(a_nozzles_valve_is_the_sum_of_two_cosines),
        cmocka_unit_test(the_stick_turns_the_craft_as_its_pilot_expects_by_wheels_rcs_and_gimbal),
        cmocka_unit_test(rcs_shifts_the_craft_and_costs_fuel),
        cmocka_unit_test(attitude_hold_stops_a_tumble_and_finds_each_direction),
        cmocka_unit_test(staging_splits_a_spinning_craft_and_keeps_its_mass_and_momentum),
        cmocka_unit_test(an_engine_burns_only_the_fuel_on_its_side_of_a_decoupler),
        cmocka_unit_test(a_soft_landing_breaks_nothing_a_hard_one_the_legs_and_a_crash_the_craft),
        cmocka_unit_test(a_capsule_comes_down_under_its_parachute_and_floats),
        cmocka_unit_test(fins_turn_a_rocket_into_the_wind),
        cmocka_unit_test(a_wreck_has_one_hash_on_any_threads_and_across_a_save),
        cmocka_unit_test(every_scenario_runs_and_leaves_nothing_behind),
    };
    return cmocka_run_group_tests_name("craft", tests, NULL, NULL);
}
