// The Sun stands over 47.6 degrees east, 17.8 north. One app takes every picture, as its shaders are slow to compile.
#include "space/view/optics.h"
#include "studio.h"

#define EARTH_RADIUS 6378137.0
#define NOON 47.6

static Studio studio;
static TernColor8 pixels[HEIGHT][WIDTH];

static int open_studio(void **state)
{
    (void)state;
    studio = studio_open(&space_view_feature);
    return 0;
}

static int close_studio(void **state)
{
    (void)state;
    tern_app_destroy(studio.app);
    return 0;
}

// The world's +Y is up, +X east and +Z south.
static void shoot(TernVec3 eye, TernVec3 forward)
{
    SpaceView *view = tern_edit_resource(studio.world, SpaceView);
    *view = (SpaceView){view->camera, eye, tern_quat_look(forward, tern_vec3(0, 1, 0)), .steered = true};
    tern_set_resource(studio.world,
                      (TernRenderSettings, .quality = TERN_QUALITY_LOW, .shadows = TERN_OFF, .offscreen = true));
    run_frames(studio.app, 1);
    tern_edit_resource(studio.world, TernRenderSettings)->offscreen = false;
    TernGfx *gfx = tern_resource(studio.world, TernCanvas)->gfx;
    const TernGfxStats stats = tern_gfx_last_frame_stats(gfx);
    assert_int_equal(stats.refusals + stats.driver_errors, 0);
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof pixels));
}

static void look(double bearing, double rise)
{
    const double b = bearing * TERN_DPI / 180, r = rise * TERN_DPI / 180;
    shoot(tern_vec3(0, 0, 0), tern_vec3((float)(sin(b) * cos(r)), (float)sin(r), (float)(-cos(b) * cos(r))));
}

static int count_pixels(bool (*test)(TernColor8))
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += test(pixels[i / WIDTH][i % WIDTH]);
    }
    return count;
}

static bool is_blue(TernColor8 c)
{
    return c.b > 120 && c.b > c.g + 10 && c.g > c.r + 10;
}

static bool is_black(TernColor8 c)
{
    return c.r + c.g + c.b < 60;
}

static bool is_lit(TernColor8 c)
{
    return c.r + c.g + c.b > 240;
}

static bool is_warm(TernColor8 c)
{
    return c.r > 150 && c.r > c.b + 60;
}

TEST(the_day_sky_is_blue_and_pales_toward_the_horizon)
{
    studio_go(&studio, SPACE_EARTH, NOON, 3500);
    look(180, 25);
    assert_int_equal(count_pixels(is_blue), WIDTH * HEIGHT);
    assert_true(pixels[HEIGHT - 1][WIDTH / 2].r > pixels[0][WIDTH / 2].r + 50);
}

TEST(a_sunset_is_red_toward_the_sun_only)
{
    studio_go(&studio, SPACE_EARTH, NOON + 90, 3000);
    look(288, 15);
    assert_true(count_pixels(is_warm) > 300);
    look(108, 45);
    assert_int_equal(count_pixels(is_warm), 0);
}

TEST(the_vacuum_is_black_with_stars_that_stay_with_the_axes_that_never_turn)
{
    static TernColor8 first[HEIGHT][WIDTH];
    for (int i = 0; i < 2; i++) {
        studio_go(&studio, SPACE_MOON, 70.0 * i, 1e6);
        const TernQuat axes = tern_quat_from_dquat(space_world_axes(tern_resource(studio.world, SpaceUniverse)));
        // Toward the south pole, which is level wherever on the equator one stands. The middle rolls in place.
        shoot(tern_vec3(0, 0, 0), tern_quat_rotate(axes, tern_vec3(0, 0, -1)));
        assert_true(count_pixels(is_black) > WIDTH * HEIGHT * 8 / 10);
        assert_in_range(count_pixels(is_lit), 10, 600);
        if (i == 0) {
            memcpy(first, pixels, sizeof first);
        }
    }
    // So the second picture is the first, turned clockwise by 70 degrees.
    int stars = 0, found = 0;
    const double c = cos(70 * TERN_DPI / 180), s = sin(70 * TERN_DPI / 180);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const double x = i % WIDTH + 0.5 - WIDTH / 2.0, y = row + 0.5 - HEIGHT / 2.0;
        if (is_lit(first[row][i % WIDTH]) && hypot(x, y) < HEIGHT / 2.0 - 1) {
            stars++;
            found += !is_black(pixels[(int)(HEIGHT / 2.0 + s * x + c * y)][(int)(WIDTH / 2.0 + c * x - s * y)]);
        }
    }
    assert_true(stars > 5 && found > stars * 3 / 4);
}

TEST(the_limb_is_blue_and_brighter_than_the_space_beside_it)
{
    studio_go(&studio, SPACE_EARTH, NOON, 3e5);
    // The middle of the picture grazes the air 22 km up.
    look(180, -acos((EARTH_RADIUS + 22e3) / (EARTH_RADIUS + 3e5)) * 180 / TERN_DPI);
    int blue = 0, black = 0;
    for (int x = WIDTH / 2 - 5; x < WIDTH / 2 + 5; x++) {
        blue += is_blue(pixels[HEIGHT / 2 - 1][x]);
        black += is_black(pixels[HEIGHT / 2 - 9][x]);
    }
    assert_true(blue == 10 && black >= 6);
}

// Beer and Lambert's law, summed in steps of 50 m.
static double gas_toward(double altitude, double rise)
{
    double sum = 0;
    for (int i = 0; i < 80000; i++) {
        const double way = 50 * (i + 0.5), r = EARTH_RADIUS + altitude;
        sum += 50 * exp(-(sqrt(r * r + 2 * r * way * rise + way * way) - EARTH_RADIUS) / 8500);
    }
    return sum;
}

TEST(sunlight_reddens_by_the_air_that_it_crosses_and_ends_behind_the_planet)
{
    const SpaceBody *earth = space_body(tern_resource(studio.world, SpaceUniverse), SPACE_EARTH);
    SpaceSight sight = {earth, .up = {0, 1, 0}, .to_sun = {0, 1, 0}, .altitude = 1e6};
    const TernVec3 whole = space_daylight(&sight).sun;
    const double cases[][2] = {{0, 1}, {0, 0.3}, {0, 0.02}, {2e4, 0}, {3e4, -0.05}, {2e5, -0.235}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        sight.altitude = cases[i][0];
        sight.to_sun = tern_vec3((float)sqrt(1 - cases[i][1] * cases[i][1]), (float)cases[i][1], 0);
        const TernVec3 light = space_daylight(&sight).sun;
        // Dust is grey, so it leaves this ratio alone. Blue loses 33.2 in a million each metre, and red 6.7.
        const double expected = 26.5e-6 * gas_toward(cases[i][0], cases[i][1]);
        assert_near(logf(light.x / whole.x / (light.z / whole.z)), expected, 0.02 * expected);
    }
    sight.to_sun = tern_vec3(0.96f, -0.28f, 0);
    assert_true(space_daylight(&sight).sun.x == 0);
}

TEST(a_craft_is_lit_from_the_sun_s_side_and_is_not_black_at_night)
{
    const TernEntity ball =
        tern_spawn(studio.world, (TernModel, .asset = TERN_SPHERE), (TernTransform, .position = {0, 0, 2}));
    studio_go(&studio, SPACE_MOON, 20, 1e5);
    const TernDVec3 sun = tern_resource(studio.world, SpaceUniverse)->bodies[SPACE_SUN].pose.position;
    look(180, 0);
    const int sunward = sun.x > 0 ? -18 : 18;
    assert_true(fabs(sun.x) > 0.5 * tern_dvec3_length(sun));
    assert_true(pixels[HEIGHT / 2][WIDTH / 2 + sunward].g > pixels[HEIGHT / 2][WIDTH / 2 - sunward].g + 60);
    studio_go(&studio, SPACE_EARTH, NOON + 180, 2e5);
    look(180, 0);
    assert_in_range(pixels[HEIGHT / 2][WIDTH / 2].g, 40, 100);
    tern_despawn(studio.world, ball);
}

TEST(a_plume_shows_only_with_output_and_is_wider_in_vacuum)
{
    int widths[2] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        studio_go(&studio, SPACE_EARTH, NOON + 180, i ? 2e5 : 3500);
        for (int on = 0; on < 2; on++) {
            tern_edit(studio.world, studio.engine, SpaceThruster)->output = (float)on;
            shoot(tern_vec3(0, -8, 8), tern_vec3(0, 0, -1));
            assert_int_equal(is_lit(pixels[HEIGHT / 2][WIDTH / 2]), on);
        }
        for (int x = 0; x < WIDTH; x++) {
            widths[i] += pixels[HEIGHT * 3 / 4][x].b > 70;
        }
    }
    tern_edit(studio.world, studio.engine, SpaceThruster)->output = 0;
    assert_true(widths[1] > widths[0] + 8);
}

TERN_RESOURCE(Fuse, (int, ticks));

TERN_SYSTEM(explode, world(world), send(SpaceEffect), write_res(Fuse, fuse))
{
    if (fuse->ticks-- == 1) {
        tern_send(world, (SpaceEffect, .what = SPACE_EXPLOSION, .size = 1));
    }
}

static void pass_time(int moments)
{
    for (int i = 0; i < moments; i++) {
        space_universe_advance(tern_edit_resource(studio.world, SpaceUniverse), 1);
        run_frames(studio.app, 1);
    }
}

TEST(an_explosion_in_orbit_keeps_up_with_the_frame_and_a_rewind_undoes_it)
{
    SpaceUniverse *universe = tern_edit_resource(studio.world, SpaceUniverse);
    studio_go(&studio, SPACE_EARTH, 180, 2e5);
    space_frame_move(universe, SPACE_EARTH, (SpaceState){universe->frame.state.position, {0, -7784, 0}}, false);
    const SpaceUniverse before = *universe;
    tern_set_resource(studio.world, (Fuse, .ticks = 1));
    assert_true(tern_add_system(studio.app, explode));
    pass_time(18);
    shoot(tern_vec3(0, 0, 40), tern_vec3(0, 0, -1));
    assert_true(is_lit(pixels[HEIGHT / 2][WIDTH / 2]) && count_pixels(is_warm) > 50);
    tern_set_resource(studio.world, copy(SpaceUniverse, before));
    pass_time(18);
    shoot(tern_vec3(0, 0, 40), tern_vec3(0, 0, -1));
    assert_true(count_pixels(is_warm) < 5);
}

TEST(a_canopy_shows_where_an_open_parachute_trails)
{
    studio_go(&studio, SPACE_EARTH, NOON, 6000);
    const TernEntity part = tern_spawn(studio.world, (SpaceParachute, .drag_area = 75, .trail = {1, 0, 0}),
                                       (SpaceFitting, .craft = studio.craft, .rotation = {0, 0, 0, 1}));
    for (int step = 0; step < 3; step++) {
        tern_edit(studio.world, part, SpaceParachute)->open = (float)(step % 2);
        run_frames(studio.app, 1);
        shoot(tern_vec3(11, 0, -12), tern_vec3(0, 0, 1));
        assert_int_equal(count_pixels(is_warm) > 100, step % 2);
    }
}

TEST(the_pad_stands_at_the_site_also_after_the_scenario_starts_again)
{
    for (int run = 0; run < 2; run++) {
        studio_go(&studio, SPACE_EARTH, 0, SPACE_SITE_HEIGHT);
        shoot(tern_vec3(6, 12, 9), tern_vec3(0, -1, -0.1f));
        // Concrete, where the bare sphere would be a dark blue.
        const TernColor8 deck = pixels[HEIGHT / 2][WIDTH / 2];
        assert_true(is_lit(deck) && deck.r >= deck.b && deck.r < deck.b + 50);
        tern_enter_scenario(studio.world, "studio");
        run_frames(studio.app, 2);
        studio_add_craft(&studio);
    }
    studio_go(&studio, SPACE_EARTH, 0, 2e5);
    shoot(tern_vec3(0, 0, 0), tern_vec3(0, -1, -0.1f));
    assert_int_equal(tern_resource(studio.world, TernRenderStats)->drawn, 0);
}

int run_picture_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_day_sky_is_blue_and_pales_toward_the_horizon),
        cmocka_unit_test(a_sunset_is_red_toward_the_sun_only),
        cmocka_unit_test(the_vacuum_is_black_with_stars_that_stay_with_the_axes_that_never_turn),
        cmocka_unit_test(the_limb_is_blue_and_brighter_than_the_space_beside_it),
        cmocka_unit_test(sunlight_reddens_by_the_air_that_it_crosses_and_ends_behind_the_planet),
        cmocka_unit_test(a_craft_is_lit_from_the_sun_s_side_and_is_not_black_at_night),
        cmocka_unit_test(a_plume_shows_only_with_output_and_is_wider_in_vacuum),
        cmocka_unit_test(a_canopy_shows_where_an_open_parachute_trails),
        cmocka_unit_test(an_explosion_in_orbit_keeps_up_with_the_frame_and_a_rewind_undoes_it),
        cmocka_unit_test(the_pad_stands_at_the_site_also_after_the_scenario_starts_again),
    };
    return cmocka_run_group_tests_name("pictures", tests, open_studio, close_studio);
}
