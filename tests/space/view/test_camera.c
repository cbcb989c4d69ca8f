#include "space/game.h"
#include "studio.h"

#include <tern/inspector.h>

static const SpaceView *view_of(const TernWorld *world)
{
    return tern_resource(world, SpaceView);
}

static void press(TernApp *app, TernControl control, float value)
{
    tern_send(tern_app_world(app), (TernControlEvent, .control = (int)control, .value = value));
}

static TernVec3 camera_axis(const TernWorld *world, float x, float y, float z)
{
    return tern_quat_rotate(view_of(world)->rotation, tern_vec3(x, y, z));
}

TEST(it_stays_above_ground_and_sea_however_far_down_it_is_swung)
{
    const Studio studio = studio_open(&space_view_feature);
    press(studio.app, TERN_KEY_DOWN, 1);
    for (int place = 0; place < 24; place++) {
        const uint32_t index = place % 2 ? SPACE_MOON : SPACE_EARTH;
        const SpaceUniverse *universe = tern_resource(studio.world, SpaceUniverse);
        const SpaceBody *body = space_body(universe, index);
        studio_go(&studio, index, 15.0 * place, 0);
        studio_go(&studio, index, 15.0 * place, 5 - space_height_above_ground(body, universe->frame.state.position, 0));
        for (int i = 0; i < 20; i++) {
            run_frames(studio.app, 1);
            const TernDVec3 eye =
                tern_dquat_rotate(universe->frame.rotation, tern_dvec3_from_vec3(view_of(studio.world)->eye));
            assert_true(space_height_above_ground(body, tern_dvec3_add(universe->frame.state.position, eye), 0) > 1);
        }
    }
    tern_app_destroy(studio.app);
}

TEST(up_is_away_from_the_planet_and_the_sun_is_behind_it)
{
    const Studio studio = studio_open(&space_view_feature);
    SpaceUniverse *universe = tern_edit_resource(studio.world, SpaceUniverse);
    // A quarter of the way round on the launch site's axes, where the vertical is the world's +X.
    space_frame_move(universe, SPACE_EARTH, (SpaceState){{0, 6.6e6, 0}, {-7800, 0, 0}}, false);
    run_frames(studio.app, 400);
    assert_near(camera_axis(studio.world, 1, 0, 0).x, 0, 1e-3);
    assert_true(camera_axis(studio.world, 0, 1, 0).x > 0.8f);
    const TernVec3 to_sun = tern_vec3_from_dvec3(tern_dvec3_normalize(universe->bodies[SPACE_SUN].pose.position));
    assert_true(tern_vec3_dot(camera_axis(studio.world, 0, 0, 1), to_sun) > 0.2f);
    tern_app_destroy(studio.app);
}

TEST(it_holds_still_under_the_fastest_warp_and_eases_over_to_another_body)
{
    const Studio studio = studio_open(&space_view_feature);
    SpaceUniverse *universe = tern_edit_resource(studio.world, SpaceUniverse);
    space_frame_move(universe, SPACE_EARTH, (SpaceState){{6.6e6, 0, 0}, {0, 7771, 0}}, false);
    run_frames(studio.app, 300);
    for (int i = 0; i < 400; i++) {
        const TernQuat before = view_of(studio.world)->rotation;
        if (i < 50) {
            space_universe_advance(universe, 100000);
        } else if (i == 50) {
            space_frame_move(universe, SPACE_MOON, (SpaceState){{0, 0, 1.8e6}, {1650, 0, 0}}, false);
        }
        run_frames(studio.app, 1);
        assert_true(tern_quat_angle(before, view_of(studio.world)->rotation) < TERN_DEGREES(i < 50 ? 0.2f : 3.0f));
    }
    // The pole is the world's -Z.
    assert_true(camera_axis(studio.world, 0, 1, 0).z < -0.9f);
    tern_app_destroy(studio.app);
}

TEST(wheel_and_drag_move_it_unless_the_map_is_open)
{
    const Studio studio = studio_open(&space_view_feature);
    studio_go(&studio, SPACE_EARTH, 0, 1e5);
    run_frames(studio.app, 700);
    const float distance = tern_vec3_length(view_of(studio.world)->eye);
    press(studio.app, TERN_MOUSE_WHEEL_Y, -4);
    run_frames(studio.app, 1);
    assert_near(tern_vec3_length(view_of(studio.world)->eye), 2 * distance, 0.01);
    for (int hidden = 0; hidden < 2; hidden++) {
        tern_edit_resource(studio.world, SpaceView)->hidden = hidden;
        const TernQuat before = view_of(studio.world)->rotation;
        press(studio.app, TERN_MOUSE_MOTION_X, 300);
        press(studio.app, TERN_MOUSE_RIGHT, 1);
        press(studio.app, TERN_MOUSE_MOTION_X, 100);
        press(studio.app, TERN_MOUSE_RIGHT, 0);
        run_frames(studio.app, 1);
        assert_near(tern_quat_angle(before, view_of(studio.world)->rotation), hidden ? 0 : 0.5, 0.01);
    }
    tern_app_destroy(studio.app);
}

TEST(flags_choose_where_it_starts)
{
    char *argv[] = {"game", "--headless", "--camera-bearing", "90", "--camera-tilt", "30", "--camera-distance", "200"};
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = TERN_COUNT(argv), .argv = argv, .threads = 1});
    space_view_ask_flags(app);
    assert_true(tern_app_add_feature(app, &space_universe_feature, NULL) &&
                tern_app_add_feature(app, &space_view_feature, NULL));
    run_frames(app, 30);
    assert_near(tern_vec3_distance(view_of(tern_app_world(app))->eye, tern_vec3(-100 * sqrtf(3), 100, 0)), 0, 0.01);
    tern_app_destroy(app);
}

static TernApp *launch(bool shown)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true, .threads = 1});
    assert_true(space_game_add(app, &(SpaceGameDesc){.scenario = "auto-orbit", .shown = shown}));
    return app;
}

TEST(showing_a_launch_changes_no_hash)
{
    TernApp *apps[] = {launch(false), launch(true)};
    for (size_t i = 0; i < 2; i++) {
        run_frames(apps[i], 240);
    }
    const TernWorld *world = tern_app_world(apps[1]);
    assert_true(tern_get(world, tern_resource(world, SpacePilot)->craft, SpaceFlight)->height > 25);
    assert_int_equal(tern_world_hash(tern_app_world(apps[0])), tern_world_hash(world));
    tern_app_destroy(apps[0]);
    tern_app_destroy(apps[1]);
}

// Between ticks, at 100 m/s, with the origin shifted under it in every tick.
TERN_SYSTEM(race, write(TernTransform, transform), with(SpaceCraft), world(world), send(TernOriginShift))
{
    transform->position.x += 0.25f;
    tern_send(world, (TernOriginShift, .offset = {100.0f / SPACE_RATE, 0, 0}));
}

TERN_SYSTEM(keep_drawn, write_res(TernDrawn, drawn))
{
    drawn->idle = false;
}

TEST(it_looks_at_the_centre_of_mass_as_that_is_drawn)
{
    const Studio studio = studio_open(&space_view_feature);
    studio_go(&studio, SPACE_EARTH, 0, 1e5);
    tern_edit(studio.world, studio.craft, SpaceCraft)->center.y = 2;
    assert_true(tern_add_system(studio.app, race));
    assert_true(tern_add_system(studio.app, keep_drawn, .stage = TERN_FRAME_PREPARE, .after = {"begin_frame"},
                                .before = {"interpolate"}));
    for (int i = 0; i < 30; i++) {
        assert_true(tern_app_frame(studio.app, 0.37 / SPACE_RATE * (i % 5)));
        const TernAffine drawn = tern_drawn_transform(tern_resource(studio.world, TernDrawn), studio.craft);
        const TernVec3 away = tern_vec3_sub(view_of(studio.world)->eye, tern_affine_point(&drawn, tern_vec3(0, 2, 0)));
        assert_near(tern_vec3_length(tern_vec3_cross(away, camera_axis(studio.world, 0, 0, 1))), 0, 1e-3);
    }
    tern_app_destroy(studio.app);
}

TEST(the_inspector_sees_from_its_own_camera_and_moves_a_craft_on_rails)
{
    Studio studio = studio_open(&space_view_feature);
    studio_add_craft(&studio);
    studio_go(&studio, SPACE_EARTH, 0, 1000);
    const SpaceUniverse *universe = tern_resource(studio.world, SpaceUniverse);
    tern_set(studio.world, studio.craft,
             (SpaceFlight, .regime = SPACE_REGIME_FALLING, .body = SPACE_EARTH, .state = universe->frame.state));
    const TernEntity camera = tern_spawn(studio.world, (TernTransform, .position = {0, 9000, 40}));
    tern_set_resource(studio.world, (TernInspection, .camera = camera));
    run_frames(studio.app, 1);
    assert_near(tern_vec3_distance(view_of(studio.world)->eye, tern_vec3(0, 9000, 40)), 0, 0);

    const TernInspectorPlacing *placing = tern_get(studio.world, studio.craft, TernInspectable)->placing;
    for (SpaceRegime regime = SPACE_REGIME_FALLING; regime <= SPACE_REGIME_LANDED; regime++) {
        SpaceFlight flight = *tern_get(studio.world, studio.craft, SpaceFlight);
        flight.regime = regime;
        placing->set(studio.world, &flight, &TERN_VALUE(TernTransform, .position = {0, 25, 0}));
        assert_near(tern_dvec3_length(flight.orbit.state.position), universe->bodies[SPACE_EARTH].shape.radius + 1025,
                    0.01);
        assert_near(tern_vec3_distance(placing->get(studio.world, &flight).position, tern_vec3(0, 25, 0)), 0, 0.01);
    }
    tern_app_destroy(studio.app);
}

int run_camera_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_above_ground_and_sea_however_far_down_it_is_swung),
        cmocka_unit_test(up_is_away_from_the_planet_and_the_sun_is_behind_it),
        cmocka_unit_test(it_holds_still_under_the_fastest_warp_and_eases_over_to_another_body),
        cmocka_unit_test(wheel_and_drag_move_it_unless_the_map_is_open),
        cmocka_unit_test(flags_choose_where_it_starts),
        cmocka_unit_test(showing_a_launch_changes_no_hash),
        cmocka_unit_test(it_looks_at_the_centre_of_mass_as_that_is_drawn),
        cmocka_unit_test(the_inspector_sees_from_its_own_camera_and_moves_a_craft_on_rails),
    };
    return cmocka_run_group_tests_name("camera", tests, NULL, NULL);
}
