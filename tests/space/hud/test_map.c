// The map and its planner, by mouse, keys and pad.
#include "rig.h"
#include "space/view/view.h"

#define PERIOD 5309.643 // 200 km up.

static double node_seconds(void)
{
    assert_non_null(readings().maneuver);
    return (double)readings().maneuver->moment / 60;
}

// Where the map shows the craft's place at a time, while it looks at the Earth.
static TernVec2 place_at(double seconds)
{
    const SpaceMap *map = resource(SpaceMap);
    SpaceChart chart = {.size = {1280, 720}};
    space_chart_aim(&chart, map->distance, map->turn, map->tilt);
    TernVec2 at;
    assert_true(
        space_chart_project(&chart, space_conic_at(&readings().flight->orbit, (int64_t)(seconds * 60)).position, &at));
    return at;
}

TEST(a_click_puts_a_node_on_the_path_and_a_drag_moves_it)
{
    play("orbit");
    tap(TERN_KEY_M);
    assert_true(resource(SpaceView)->hidden);
    click_at(tern_vec2(640, 300));
    click_at(place_at(PERIOD * 0.58)); // Behind the Earth.
    assert_null(readings().maneuver);
    frames(60);
    click_at(place_at(500));
    assert_near(node_seconds(), 500, 3);

    set_control(TERN_MOUSE_LEFT, 1);
    frames(1);
    point_at(place_at(900));
    set_control(TERN_MOUSE_LEFT, 0);
    frames(2);
    assert_near(node_seconds(), 900, 3);

    click("Prograde +");
    click("Step +");
    click("Outward -");
    click("Orbit +");
    assert_near(readings().maneuver->plan.x, 10, 1e-9);
    assert_near(readings().maneuver->plan.z, -100, 1e-9);
    assert_near(node_seconds(), 900 + PERIOD, 3);
    click("Delete it");
    assert_null(readings().maneuver);
    tap(TERN_KEY_M);
    assert_false(resource(SpaceView)->hidden);
}

TEST(changes_add_up_in_frames_that_run_no_tick)
{
    play("orbit");
    tap(TERN_KEY_M);
    click("A burn of your own");
    resource(TernFrame)->paused = true;
    for (int i = 0; i < 3; i++) {
        set_control(TERN_KEY_J, 1);
        set_control(TERN_KEY_J, 0);
        frames(1);
    }
    resource(TernFrame)->paused = false;
    frames(1);
    assert_near(readings().maneuver->plan.x, -30, 1e-9);
}

TEST(a_pad_plans_the_trip_to_the_moon)
{
    play("orbit");
    const uint32_t stage = readings().craft->stage;
    tap(TERN_PAD_BACK);
    tap(TERN_PAD_SOUTH);
    const SpaceReadings now = readings();
    assert_int_equal(now.craft->stage, stage);
    assert_near(now.burn_left, 3131.345, 10);
    const SpaceRoute route = space_route(now.universe, now.flight, now.maneuver);
    assert_true(route.count > 1 && route.patches[1].body == SPACE_MOON);
    assert_near(space_elements(route.patches[1].conic.state, 4.9028e12).periapsis, MOON_RADIUS + 100e3, 1e3);

    // Up from the first value: the focus, "Delete it", "Warp to it" and "Point along it".
    for (int i = 0; i < 4; i++) {
        tap(TERN_PAD_UP);
    }
    tap(TERN_PAD_SOUTH);
    assert_int_equal(readings().controls->hold, SPACE_HOLD_MANEUVER);
    assert_true(readings().controls->throttle == 0);
    tap(TERN_PAD_DOWN);
    tap(TERN_PAD_SOUTH);
    for (int i = 0; i < 200 && resource(SpacePilot)->warp > 0; i++) {
        frames(1);
    }
    assert_near(readings().burn_in, 30, 1);
}

TEST(another_craft_is_flown_from_the_map)
{
    play("vehicles");
    tap(TERN_KEY_M);
    for (int i = 0; i < 6 && !shows("Fly this craft"); i++) {
        tap(TERN_KEY_TAB);
    }
    const TernEntity chosen = resource(SpaceMap)->craft;
    assert_false(tern_entity_equal(chosen, resource(SpacePilot)->craft));
    click("Fly this craft");
    assert_true(tern_entity_equal(chosen, resource(SpacePilot)->craft));

    // The planner's keys go back to the craft when the scenario takes the map away.
    tern_enter_scenario(tern_app_world(app), "nbody");
    frames(3);
    assert_true(resource(SpaceScreen)->map_open && resource(SpaceMap)->body == SPACE_SUN);
    tern_enter_scenario(tern_app_world(app), "lander");
    frames(3);
    assert_false(resource(SpaceScreen)->map_open || tern_controls_in_context(resource(TernControls), 0, "map"));
}

static TernColor8 pixel_at(float x, float y)
{
    TernGfx *gfx = resource(TernCanvas)->gfx;
    const float scale = resource(TernHud)->scale;
    const TernTextureRegion region = {.x = (int)(x * scale), .y = (int)(y * scale), .width = 1, .height = 1};
    TernColor8 pixel;
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), &region, &pixel, sizeof pixel));
    return pixel;
}

TEST(the_ball_and_the_sun_are_drawn_where_they_belong)
{
    play("nbody");
    resource(SpaceMap)->wanted = resource(SpaceMap)->distance = 1e10;
    resource(TernRenderSettings)->offscreen = true;
    frames(1);
    const TernGfxStats stats = tern_gfx_last_frame_stats(resource(TernCanvas)->gfx);
    assert_int_equal(stats.refusals + stats.driver_errors, 0);
    // The craft is level, so the sky is above.
    const TernColor8 sky = pixel_at(198, 538), ground = pixel_at(198, 610);
    assert_true(sky.b > sky.r + 50 && ground.r > ground.b + 50);
    // The Sun's 695,700 km take 70 units from there.
    assert_true(pixel_at(640 + 64, 324).b > 200 && pixel_at(640 + 78, 324).b < 150);
}

TEST(no_number_in_a_save_stops_it)
{
    play("orbit");
    tap(TERN_KEY_M);
    click("A burn of your own");
    resource(TernFrame)->paused = true;
    TernWorld *world = tern_app_world(app);
    const TernEntity craft = resource(SpacePilot)->craft;
    const double numbers[] = {0, 1e300, -1e-300, INFINITY, NAN};
    for (size_t i = 0; i < TERN_COUNT(numbers); i++) {
        const double x = numbers[i];
        SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
        flight->state = flight->orbit.state = (SpaceState){{x, 0, 0}, {0, x, 0}};
        flight->body = i % 2 ? UINT32_MAX : SPACE_MOON;
        *tern_edit(world, craft, SpaceManeuver) =
            (SpaceManeuver){i % 2 ? INT64_MIN : INT64_MAX, {x, x, x}, {x, x, x}, UINT32_MAX, x};
        tern_edit(world, craft, SpaceControls)->hold = (SpaceHold)1000;
        tap(TERN_KEY_HOME);
        click("Apsis +");
        assert_true(shows("Delete it"));
    }
}

int run_map_tests(void)
{
    const struct CMUnitTest tests[] = {
        hud_test(a_click_puts_a_node_on_the_path_and_a_drag_moves_it),
        hud_test(changes_add_up_in_frames_that_run_no_tick),
        hud_test(a_pad_plans_the_trip_to_the_moon),
        hud_test(another_craft_is_flown_from_the_map),
        hud_test(the_ball_and_the_sun_are_drawn_where_they_belong),
        hud_test(no_number_in_a_save_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
