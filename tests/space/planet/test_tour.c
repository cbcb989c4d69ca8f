#include "planet.h"

#include "space/planet/tour.h"

#include <tern/input.h>

static TernApp *open_tour(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .simulation_only = true, .threads = 1});
    space_tour_ask_flags(app);
    tern_app_add_feature(app, &space_universe_feature, NULL);
    tern_app_add_feature(app, &space_tour_feature, NULL);
    assert_ok(tern_app_step(app));
    return app;
}

static void hold(TernApp *app, const char *action, float value)
{
    tern_post(app, (TernActionChange, .action = tern_hash_text(action), .value = value));
}

static double height_of_frame(TernApp *app)
{
    const SpaceUniverse *universe = tern_resource(tern_app_world(app), SpaceUniverse);
    return space_height_above_ground(space_body(universe, universe->frame.body), universe->frame.state.position,
                                     universe->now);
}

TEST(flags_say_where_a_tour_begins)
{
    char *argv[] = {"tour",          "--body=Moon",  "--latitude=-30", "--longitude=90",
                    "--height=1000", "--heading=90", "--pitch=0"};
    TernApp *app = open_tour(TERN_COUNT(argv), argv);
    const SpaceTour *tour = tern_resource(tern_app_world(app), SpaceTour);
    assert_int_equal(tern_resource(tern_app_world(app), SpaceUniverse)->frame.body, SPACE_MOON);
    assert_near(height_of_frame(app), 1000, 1e-3);
    assert_near(tern_dvec3_distance(tern_dvec3_normalize(tour->point), tern_dvec3(0, sqrt(0.75), -0.5)), 0, 1e-12);
    // East of +Y is -X.
    assert_near(tern_quat_rotate(tour->attitude, tern_vec3(0, 0, -1)).x, -1, 1e-6);
    tern_app_destroy(app);
}

TEST(a_tour_never_goes_under_the_ground_and_jumps_between_bodies)
{
    TernApp *app = open_tour(0, NULL);
    hold(app, "tour_up", -1);
    hold(app, "tour_forward", 1);
    hold(app, "tour_fast", 1);
    for (uint32_t leg = 0; leg < 3; leg++) {
        for (int tick = 0; tick < 300; tick++) {
            assert_ok(tern_app_step(app));
            assert_true(height_of_frame(app) > 1);
        }
        assert_true(height_of_frame(app) < 2);
        assert_int_equal(tern_resource(tern_app_world(app), SpaceUniverse)->frame.body,
                         leg % 2 ? SPACE_MOON : SPACE_EARTH);
        hold(app, "tour_next_body", 1);
        hold(app, "tour_next_body", 0);
    }
    tern_app_destroy(app);
}

int run_tour_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_say_where_a_tour_begins),
        cmocka_unit_test(a_tour_never_goes_under_the_ground_and_jumps_between_bodies),
    };
    return cmocka_run_group_tests_name("tour", tests, NULL, NULL);
}
