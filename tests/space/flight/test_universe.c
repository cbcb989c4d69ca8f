// The bodies, the tree of spaces, the air, and flight in the frame.
#include "flight.h"

#define AU 149597870700.0
#define DAY (86400 * (int64_t)SPACE_RATE)

TEST(the_bodies_have_their_true_figures)
{
    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    const SpaceBody *earth = &universe.bodies[SPACE_EARTH], *moon = &universe.bodies[SPACE_MOON];
    const TernDVec3 equator = {earth->shape.radius, 0, 0};
    assert_near(tern_dvec3_length(space_pull(earth->mu, equator)), 9.798285, 1e-6);
    assert_near(tern_dvec3_length(space_pull(moon->mu, tern_dvec3(0, 0, moon->shape.radius))), 1.624219, 1e-6);
    assert_near(sqrt(2) * space_circular_speed(earth->mu, earth->shape.radius), 11179.875, 1e-3);
    assert_near(sqrt(2) * space_circular_speed(moon->mu, moon->shape.radius), 2375.676, 1e-3);
    assert_vector(space_body_wind(earth, equator), tern_dvec3(0, 465.10, 0), 0.005);
    assert_near(moon->influence, 66182.9e3, 50);
    assert_near(earth->influence, 924646.8e3, 50);
    assert_near(tern_dvec3_length(earth->state.position), AU, 1e-3);
    assert_near(tern_dvec3_length(moon->state.position), 3.844e8, 1e-6);
    assert_near(space_elements(moon->state, moon->orbit.mu).period / 86400, 27.2846, 1e-4);

    assert_near(space_air_density(&earth->air, 0), 1.225, 0);
    assert_near(space_air_density(&earth->air, 1e4), 0.377747, 1e-6);
    assert_near(space_air_density(&earth->air, 5e4), 3.41557e-3, 1e-8);
    assert_near(space_air_density(&earth->air, 1e5), 9.52334e-6, 1e-11);
    assert_near(space_air_density(&earth->air, 140001), 0, 0);
    assert_near(space_air_density(&moon->air, 0), 0, 0);
}

TEST(the_moon_keeps_one_face_to_the_earth)
{
    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    for (int day = 0; day < 30; day++) {
        TernDVec3 earth;
        TernDQuat turn;
        space_locate(&universe.tree, space_around(&universe, SPACE_EARTH), space_surface(&universe, SPACE_MOON), &earth,
                     &turn);
        assert_vector(earth, tern_dvec3(3.844e8, 0, 0), 1e-3);
        space_universe_advance(&universe, DAY);
    }
}

TEST(a_millimetre_survives_half_a_light_year)
{
    const int64_t far = INT64_C(4) << 59; // 2.3e15 m at 1,024 units a metre.
    SpaceTree tree = {{{.precision = 10, .rotation = {0, 0, 0, 1}},
                       {.precision = 20, .origin = {far, -far, 5}, .rotation = {0, 0, 0, 1}},
                       {.precision = 12, .origin = {far + 3, -far, 5}, .rotation = {0, 0, 0, 1}}}};
    const SpaceMotion there = space_convert(&tree, 1, 2, TERN_VALUE(SpaceMotion, .point = {1 << 10, 0, -(1 << 20)}));
    assert_int_equal(there.point.x, (1 - 3) * 4);
    assert_int_equal(there.point.y, 0);
    assert_int_equal(there.point.z, -4096);
    // The root's origin is past the range of the fine space, which stops at its end and does not wrap.
    assert_true(space_convert(&tree, 0, 1, TERN_VALUE(SpaceMotion)).point.x <= -(INT64_MAX / 2));
    TernDVec3 root;
    TernDQuat turn;
    space_locate(&tree, 0, 1, &root, &turn);
    assert_near(root.x, -(double)far / 1024, 0);
}

TEST(a_space_that_turns_carries_what_stands_in_it)
{
    const TernDQuat quarter = tern_dquat_from_axis_angle(tern_dvec3(0, 0, 1), TERN_DPI / 2);
    SpaceTree tree = {
        {{.precision = 10, .rotation = {0, 0, 0, 1}},
         {.precision = 10, .origin = {10240, 0, 0}, .rotation = quarter, .velocity = {0, 0, 7}, .spin = {0, 0, 2}}}};
    const SpaceMotion own =
        TERN_VALUE(SpaceMotion, .point = space_point(&tree, 1, tern_dvec3(3, 0, 0)), .velocity = {1, 0, 0});
    const SpaceMotion seen = space_convert(&tree, 1, 0, own), back = space_convert(&tree, 0, 1, seen);
    assert_vector(space_metres(&tree, 0, seen.point), tern_dvec3(10, 3, 0), 0);
    assert_vector(seen.velocity, tern_dvec3(-6, 1, 7), 1e-12);
    assert_vector(seen.spin, tern_dvec3(0, 0, 2), 0);
    assert_memory_equal(&back.point, &own.point, sizeof own.point);
    assert_vector(back.velocity, own.velocity, 1e-12);
}

typedef struct Particles {
    size_t count;
    double mu[SPACE_MAX_BODIES + 1];
    SpaceState states[SPACE_MAX_BODIES + 1];
} Particles;

// Every pair by Newton's law, in leapfrog steps.
static void pull_together(Particles *all, double seconds, int steps)
{
    const double h = seconds / steps;
    for (int step = 0; step < 2 * steps; step++) {
        for (size_t i = 0; step % 2 && i < all->count * all->count; i++) {
            SpaceState *a = &all->states[i / all->count];
            const TernDVec3 apart = tern_dvec3_sub(all->states[i % all->count].position, a->position);
            const double distance = tern_dvec3_length(apart);
            a->velocity = tern_dvec3_add_scaled(
                a->velocity, apart, distance > 0 ? h * all->mu[i % all->count] / (distance * distance * distance) : 0);
        }
        for (size_t i = 0; i < all->count; i++) {
            all->states[i].position = tern_dvec3_add_scaled(all->states[i].position, all->states[i].velocity, h / 2);
        }
    }
}

TEST(among_n_bodies_the_moon_and_a_craft_go_where_every_pull_takes_them)
{
    const Game game = start_empty(true);
    const SpaceState start = circle(EARTH_MU, 2e8);
    add_in_orbit(game, "hopper", SPACE_EARTH, start);
    Particles all = {.count = 4, .states[3] = start};
    for (uint32_t i = 0; i < 3; i++) {
        all.mu[i] = universe_of(game)->bodies[i].mu;
        all.states[i] = space_body_from(universe_of(game), i, SPACE_EARTH, 0);
    }
    const SpaceConic moon = universe_of(game)->bodies[SPACE_MOON].orbit;
    run(game, 60);
    tern_post(game.app, (SpaceOrder, .kind = SPACE_ORDER_WARP_UNTIL, .moment = 10 * DAY));
    while (universe_of(game)->now < 10 * DAY) {
        run(game, 1);
    }
    assert_int_equal(universe_of(game)->now, 10 * DAY);
    pull_together(&all, 864000, 20000);

    const TernDVec3 moon_at = tern_dvec3_sub(all.states[SPACE_MOON].position, all.states[SPACE_EARTH].position);
    const TernDVec3 craft_at = tern_dvec3_sub(all.states[3].position, all.states[SPACE_EARTH].position);
    assert_vector(universe_of(game)->bodies[SPACE_MOON].state.position, moon_at, 2000);
    assert_vector(flown(game)->state.position, craft_at, 2000);
    // Conics alone are off by a thousand times that.
    assert_true(tern_dvec3_distance(space_conic_at(&moon, 10 * DAY).position, moon_at) > 2e6);
    assert_true(tern_dvec3_distance(space_kepler(start, EARTH_MU, 864000, NULL).position, craft_at) > 2e6);
    tern_app_destroy(game.app);
}

// A body so large that its gravity is g0 all the way down, under air of one density.
static void flatten(SpaceBody *body)
{
    body->shape = (SpaceShape){.radius = 1e9};
    body->mu = SPACE_G0 * 1e18;
    body->spin = body->influence = 0;
    body->air = (SpaceAir){.density = 1.225, .scale_height = 1e30, .height = 1e6};
}

TEST(a_falling_point_reaches_its_terminal_speed)
{
    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    flatten(&universe.bodies[SPACE_SUN]);
    SpaceFlight flight = {.regime = SPACE_REGIME_FALLING, .state.position = {1e9 + 5000, 0, 0}};
    const SpaceBluntness bluntness = {.hull = 0.5 * 1 / 100.0};
    space_run(&universe, &flight, bluntness, 5 * SPACE_RATE, false);
    assert_near(-flight.state.velocity.x, 39.58829, 0.05);
    assert_near(1e9 + 5000 - flight.state.position.x, 109.7508, 0.1);
    space_run(&universe, &flight, bluntness, 60 * SPACE_RATE, false);
    assert_near(-flight.state.velocity.x, 56.58773, 1e-3);
}

TEST(where_there_is_no_air_a_falling_point_keeps_its_circle_as_leapfrog_does)
{
    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    universe.bodies[SPACE_EARTH].air = (SpaceAir){.height = 1e6};
    const double radius = EARTH_RADIUS + 4e5;
    SpaceFlight flight = {.regime = SPACE_REGIME_FALLING, .body = SPACE_EARTH, .state = circle(EARTH_MU, radius)};
    // The error comes back with each orbit, and is worst half way round. Semi-implicit Euler's is 64 m.
    while (universe.now < 2800 * (int64_t)SPACE_RATE) {
        universe.now = space_run(&universe, &flight, (SpaceBluntness){0}, universe.now + 6000, false).until;
        assert_near(tern_dvec3_length(flight.state.position), radius, 1.2e-3);
    }
    assert_int_equal(flight.regime, SPACE_REGIME_FALLING);
}

static TernEntity drop_ball(Game game, float drag_area, double speed)
{
    flatten(&tern_edit_resource(game.world, SpaceUniverse)->bodies[SPACE_SUN]);
    const TernEntity craft = tern_spawn(game.world, (TernTransform));
    tern_spawn(game.world, (TernParent, .entity = craft), (TernCollider, .shape = TERN_SHAPE_SPHERE),
               (SpacePart, .dry_mass = 100, .drag_area = drag_area, .mounting = SPACE_MOUNT_SIDE));
    space_commission(game.world, craft, "Ball");
    space_put_in_orbit(game.world, craft, SPACE_SUN, (SpaceState){{1e9 + 5000, 0, 0}, {-speed, 0, 0}});
    return craft;
}

TEST(a_rigid_craft_reaches_the_same)
{
    const Game game = start_empty(false);
    drop_ball(game, 0.5f, 0);
    run(game, 5 * SPACE_RATE);
    assert_int_equal(flown(game)->regime, SPACE_REGIME_RIGID);
    assert_near(-flown(game)->state.velocity.x, 39.58829, 0.05);
    assert_near(1e9 + 5000 - flown(game)->state.position.x, 109.7508, 0.1);
    run(game, 35 * SPACE_RATE);
    assert_near(-flown(game)->state.velocity.x, 56.58773, 1e-3);
    tern_app_destroy(game.app);
}

TEST(no_drag_turns_a_craft_round)
{
    const Game game = start_empty(false);
    drop_ball(game, 5000, 300);
    for (int tick = 0; tick < 60; tick++) {
        run(game, 1);
        assert_true(flown(game)->state.velocity.x <= 0);
    }
    assert_near(-flown(game)->state.velocity.x, sqrt(2 * 100 * SPACE_G0 / (1.225 * 5000)), 1e-3);
    tern_app_destroy(game.app);
}

// A body thrown in the turning frame must follow the conic that it has among the stars.
TEST(a_grounded_frame_feels_its_own_turning)
{
    const Game game = start_empty(false);
    SpaceBody *moon = &tern_edit_resource(game.world, SpaceUniverse)->bodies[SPACE_MOON];
    moon->spin = 2e-4;
    moon->shape.relief = 3000;
    space_universe_advance(tern_edit_resource(game.world, SpaceUniverse), 0);
    const TernEntity craft =
        add_above_ground(game, "hopper", SPACE_MOON, tern_dvec3_normalize(tern_dvec3(1, 2, 1)), 2500);
    SpaceFlight *flight = tern_edit(game.world, craft, SpaceFlight);
    flight->state.velocity = tern_dvec3_add(flight->state.velocity, tern_dvec3(-100, 50, 0));
    flight->orbit.state = flight->state;
    const SpaceConic thrown = flight->orbit;
    run(game, 20 * SPACE_RATE);
    assert_true(universe_of(game)->frame.grounded);
    // Without Coriolis it would be 9 m off. The solver's step alone falls g * dt * t / 2 too far.
    assert_vector(flown(game)->state.position, space_conic_at(&thrown, universe_of(game)->now).position,
                  1.63 / 60 * 20 / 2 + 0.1);
    assert_true(tern_vec3_length(tern_get(game.world, craft, TernTransform)->position) < 520);
    tern_app_destroy(game.app);
}

static void push_for_two_seconds(uint32_t body, SpaceState state, TernDVec3 *gained, TernDVec3 *moved)
{
    const Game game = start_empty(false);
    const TernEntity craft = add_in_orbit(game, "hopper", body, state);
    tern_edit(game.world, craft, SpaceFlight)->attitude = tern_dquat_identity();
    const SpaceConic coasting = flown(game)->orbit;
    press(game, "stage");
    hold(game, "throttle_lever", 0.001f);
    run(game, 2 * SPACE_RATE);
    const SpaceState unpushed = space_conic_at(&coasting, universe_of(game)->now);
    *gained = tern_dvec3_sub(flown(game)->state.velocity, unpushed.velocity);
    *moved = tern_dvec3_sub(flown(game)->state.position, unpushed.position);
    // At 7,800 m/s this is far below the spacing of floats.
    assert_near(gained->y, 100 / flown_craft(game)->mass * 2, 1e-4);
    tern_app_destroy(game.app);
}

TEST(a_faint_push_does_the_same_in_a_low_orbit_at_the_moons_distance_and_at_one_au)
{
    TernDVec3 gained[3], moved[3];
    push_for_two_seconds(SPACE_EARTH, circle(EARTH_MU, EARTH_RADIUS + 2e5), &gained[0], &moved[0]);
    push_for_two_seconds(SPACE_EARTH, circle(EARTH_MU, 3.844e8), &gained[1], &moved[1]);
    push_for_two_seconds(SPACE_SUN, circle(1.32712440018e20, AU), &gained[2], &moved[2]);
    for (int i = 1; i < 3; i++) {
        assert_vector(gained[i], gained[0], 1e-6);
        assert_vector(moved[i], moved[0], 1e-3);
    }
}

// The same Moon, with its centre at each of these distances from the Sun's.
TEST(a_landing_takes_the_same_path_however_far_out_it_is)
{
    static const double distances[] = {3.844e8, 1e4 + 7e8, 7e8 + 6.371e6, AU};
    TernDVec3 first[240];
    for (size_t i = 0; i < TERN_COUNT(distances); i++) {
        const Game game = start_empty(false);
        SpaceUniverse *universe = tern_edit_resource(game.world, SpaceUniverse);
        if (i > 0) {
            SpaceBody *moon = &universe->bodies[SPACE_MOON];
            moon->parent = SPACE_SUN;
            moon->orbit =
                (SpaceConic){circle(universe->bodies[SPACE_SUN].mu, distances[i]), 0, universe->bodies[SPACE_SUN].mu};
            space_universe_advance(universe, 0);
        }
        add_above_ground(game, "lander", SPACE_MOON, tern_dvec3(0, 1, 0), 6);
        for (size_t tick = 0; tick < TERN_COUNT(first); tick++) {
            run(game, 1);
            first[tick] = i == 0 ? flown(game)->state.position : first[tick];
            assert_vector(flown(game)->state.position, first[tick], 1e-3);
        }
        assert_true(flown(game)->touchdown > 1);
        tern_app_destroy(game.app);
    }
}

TEST(far_out_no_part_trembles_while_the_origin_shifts)
{
    const Game game = start_empty(false);
    const TernEntity craft = add_in_orbit(game, "moonshot", SPACE_EARTH, circle(EARTH_MU, 3.844e8));
    const TernEntity engine = find_on(game, craft, TERN_TYPE(SpaceEngine));
    run(game, 2);
    TernVec3 first = {0, 0, 0};
    for (int tick = 0; tick < 300; tick++) {
        // Each kick makes the frame change its place and its speed.
        tern_edit(game.world, craft, TernBody)->velocity.y += tick % 10 ? 0 : 40;
        run(game, 1);
        const TernAffine part = tern_world_transform(game.world, engine);
        // The camera circles the centre of mass, which the frame keeps at its origin.
        first = tick == 0 ? tern_affine_position(&part) : first;
        assert_near(tern_vec3_distance(tern_affine_position(&part), first), 0, 1e-4);
    }
    assert_true(tern_resource(game.world, TernOrigin)->velocity.y > 1199);
    tern_app_destroy(game.app);
}

int run_universe_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bodies_have_their_true_figures),
        cmocka_unit_test(the_moon_keeps_one_face_to_the_earth),
        cmocka_unit_test(a_millimetre_survives_half_a_light_year),
        cmocka_unit_test(a_space_that_turns_carries_what_stands_in_it),
        cmocka_unit_test(among_n_bodies_the_moon_and_a_craft_go_where_every_pull_takes_them),
        cmocka_unit_test(a_falling_point_reaches_its_terminal_speed),
        cmocka_unit_test(where_there_is_no_air_a_falling_point_keeps_its_circle_as_leapfrog_does),
        cmocka_unit_test(a_rigid_craft_reaches_the_same),
        cmocka_unit_test(no_drag_turns_a_craft_round),
        cmocka_unit_test(a_grounded_frame_feels_its_own_turning),
        cmocka_unit_test(a_faint_push_does_the_same_in_a_low_orbit_at_the_moons_distance_and_at_one_au),
        cmocka_unit_test(a_landing_takes_the_same_path_however_far_out_it_is),
        cmocka_unit_test(far_out_no_part_trembles_while_the_origin_shifts),
    };
    return cmocka_run_group_tests_name("universe", tests, NULL, NULL);
}
