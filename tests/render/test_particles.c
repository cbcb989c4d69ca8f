// Particles: how many live, where they fly and how they show. The rig's frames show the time one tick back.
#include "effects.h"

#define WHITE              \
    {                      \
        255, 255, 255, 255 \
    }

static void begin(Rig *rig)
{
    plain_settings(rig);
    rig_frame(rig, 0.1);
}

static uint32_t alive_after(Rig *rig, double seconds)
{
    rig_frame(rig, seconds);
    return rig->stats.particles;
}

static TernEmitter *emitter_of(Rig *rig, TernEntity entity)
{
    return tern_edit(rig->world, entity, TernEmitter);
}

RIG_TEST(rate_lifetime_and_duration_give_the_count)
{
    const TernEntity jet =
        tern_spawn(rig->world, (TernEmitter, .rate = 100, .lifetime = {0.5f, 0.5f}, .duration = 1.5f));
    begin(rig);
    assert_int_equal(alive_after(rig, 0.255), 26);
    assert_near(alive_after(rig, 0.745), 50, 1);
    emitter_of(rig, jet)->rate = 1000;
    assert_near(alive_after(rig, 0.25), 25 + 250, 1);
    assert_near(alive_after(rig, 0.5), 250, 1);
    assert_int_equal(alive_after(rig, 0.26), 0);
}

RIG_TEST(bursts_repeat_restart_and_outlive_their_emitter)
{
    const TernEntity pop = tern_spawn(rig->world, (TernEmitter, .burst = 7, .burst_interval = 0.4f));
    begin(rig);
    assert_int_equal(alive_after(rig, 0.05), 7);
    assert_int_equal(alive_after(rig, 0.8), 21);
    assert_int_equal(alive_after(rig, 0.2), 14);
    *emitter_of(rig, pop) = TERN_VALUE(TernEmitter, .burst = 100);
    assert_int_equal(alive_after(rig, 0.1), 114);
    tern_set(rig->world, pop, (TernHidden));
    assert_int_equal(alive_after(rig, 0), 0);
    tern_remove(rig->world, pop, TernHidden);
    assert_int_equal(alive_after(rig, 0), 114);
    tern_despawn(rig->world, pop);
    assert_int_equal(alive_after(rig, 0.7), 100);
    assert_int_equal(alive_after(rig, 0.3), 0);
}

RIG_TEST(enough_emitters_for_several_threads_keep_their_counts)
{
    for (int i = 0; i < 40; i++) {
        tern_spawn(rig->world, (TernEmitter, .burst = 600, .lifetime = {i < 10 ? 0.25f : 1, 0}, .size = {0.01f, 0},
                                .speed = {1, 0}, .spread = TERN_PI));
    }
    begin(rig);
    assert_int_equal(alive_after(rig, 0.1), 40 * 600);
    assert_int_equal(alive_after(rig, 0.2), 30 * 600);
}

RIG_TEST(lifetimes_spread_evenly_and_age_prewarms_or_delays)
{
    tern_spawn(rig->world, (TernEmitter, .rate = 2000, .lifetime = {1, 3}, .age = 100, .size = {0.01f, 0}));
    tern_spawn(rig->world, (TernEmitter, .burst = 5000, .age = -0.5, .size = {0.01f, 0}));
    begin(rig);
    // The rate times the mean life. Its standard deviation is the root of 2000 / 3.
    assert_near(alive_after(rig, 0.45), 4000, 110);
    assert_near(alive_after(rig, 0.1), 9000, 110);
}

RIG_TEST(a_particle_flies_by_the_formula_however_time_is_cut)
{
    static const double drags[] = {0, 0.3, 2};
    plain_settings(rig);
    for (size_t i = 0; i < 2 * TERN_COUNT(drags); i++) {
        const double drag = drags[i / 2], t = 0.8;
        const TernEntity shot = tern_spawn(rig->world, (TernTransform, .position = {-0.5f, 0, 0}),
                                           (TernEmitter, .burst = 1, .lifetime = {0.85f, 0}, .direction = {3, 4, 0},
                                            .speed = {2.5f, 0}, .gravity = {0, -4, 0}, .drag = (float)drag,
                                            .size = {0.3f, 0}, .colors = {{0, TERN_RGB(0xc0c0c0)}}));
        rig_frame(rig, 0.1);
        for (int frame = 0, frames = i % 2 ? 16 : 1; frame < frames; frame++) {
            rig_frame(rig, t / frames);
        }
        const double coasted = drag > 0 ? (1 - exp(-drag * t)) / drag : t;
        const double fallen = drag > 0 ? (t - coasted) / drag : t * t / 2;
        assert_near(glow_of(rig).x, -0.5 + 1.5 * coasted, 0.1 * PIXEL);
        assert_near(glow_of(rig).y, 2 * coasted - 4 * fallen, 0.1 * PIXEL);
        tern_despawn(rig->world, shot);
        // Ends just past a tick, as the next shot wants.
        rig_frame(rig, 0.1 + 1e-6);
    }
}

// The dot's (1 - r^2)^2 comes to a third of its disc.
static double dot_area(double size)
{
    return TERN_PI * pow(size / 2 / PIXEL, 2) / 3;
}

RIG_TEST(size_and_colour_follow_their_curves)
{
    tern_spawn(rig->world, (TernEmitter, .burst = 1, .size = {0.5f, 0}, .sizes = {{0, 1}, {0.5f, 3}, {1, 2}},
                            .colors = {{0.2f, {100, 0, 200, 255}}, {0.6f, {200, 100, 0, 255}}, {1, {200, 100, 0, 0}}}));
    begin(rig);
    rig_frame(rig, 0.1);
    assert_near(glow_of(rig).sum / decode(100) / dot_area(0.5 * 1.4), 1, 0.02);
    rig_frame(rig, 0.3);
    assert_pixel(rig, 0, 0, 150, 50, 100);
    assert_near(glow_of(rig).sum / decode(150) / dot_area(0.5 * 2.6), 1, 0.02);
    rig_frame(rig, 0.4);
    assert_pixel(rig, 0, 0, encode(decode(200) / 2), encode(decode(100) / 2), 0);
    assert_near(glow_of(rig).sum / decode(200) / dot_area(0.5 * 2.4), 0.5, 0.01);
}

RIG_TEST(a_particle_smaller_than_a_pixel_keeps_its_light_as_it_moves)
{
    tern_spawn(rig->world, (TernEmitter, .burst = 1, .size = {0.4f * PIXEL, 0}, .colors = {{0, WHITE}},
                            .additive = true, .brightness = 10, .direction = {1, 1, 0}, .speed = {PIXEL, 0}));
    begin(rig);
    for (int frame = 0; frame < 9; frame++) {
        rig_frame(rig, 0.1);
        assert_near(glow_of(rig).sum / (10 * dot_area(0.4 * PIXEL)), 1, 0.1);
    }
}

RIG_TEST(an_idle_emitter_has_its_shader_ready)
{
    const TernEntity jet = tern_spawn(rig->world, (TernEmitter, .lit = true, .softness = 1));
    begin(rig);
    const uint32_t shaders = rig->stats.shaders;
    emitter_of(rig, jet)->rate = 100;
    assert_near(alive_after(rig, 0.2), 20, 1);
    assert_int_equal(rig->stats.shaders, shaders);
}

// The mean square of the glow's distance from the middle, along x.
static double spread_of(const Rig *rig)
{
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        sum += decode(rig->pixels[y][x].r) * pow((x + 0.5) * PIXEL - 1, 2);
    }
    return sum / glow_of(rig).sum;
}

RIG_TEST(shapes_and_cones_are_filled_evenly)
{
    // Of a shape that reaches to 1: x^2 averages to these. The dot adds its radius squared over 8.
    static const double moments[] = {[TERN_EMIT_SPHERE] = 1.0 / 5, [TERN_EMIT_BOX] = 1.0 / 3, 1.0 / 4, 1.0 / 2};
    const TernEmitter dust =
        TERN_VALUE(TernEmitter, .burst = 4000, .lifetime = {0.55f, 0}, .extent = {1.6f, 1, 1}, .size = {0.2f, 0},
                   .colors = {{0, WHITE}}, .brightness = 0.001f, .additive = true);
    begin(rig);
    for (TernEmitterShape shape = TERN_EMIT_POINT; shape <= TERN_EMIT_RING; shape++) {
        const TernEntity entity = tern_spawn(rig->world, copy(TernEmitter, dust));
        emitter_of(rig, entity)->shape = shape;
        if (shape == TERN_EMIT_POINT) {
            emitter_of(rig, entity)->speed.min = 1.6f;
            emitter_of(rig, entity)->spread = TERN_PI / 2;
        }
        rig_frame(rig, 0.6);
        // On a half sphere x^2 averages to a third, and the height to a half.
        assert_near(spread_of(rig), 0.64 * (shape == TERN_EMIT_POINT ? 1.0 / 3 : moments[shape]) + 0.01 / 8, 0.012);
        assert_near(glow_of(rig).y, shape == TERN_EMIT_POINT ? 0.4 : 0, 0.02);
        tern_despawn(rig->world, entity);
    }
}

TERN_SYSTEM(drift, write(TernTransform, t), with(TernEmitter), res(TernTime, time))
{
    t->position.x += time->dt;
}

RIG_TEST(a_moving_emitter_leaves_a_trail_unless_it_is_local_or_inherited)
{
    tern_add_system(rig->app, drift);
    begin(rig);
    for (int kind = 0; kind < 3; kind++) {
        const TernEntity jet =
            tern_spawn(rig->world, (TernTransform, .position = {-0.8f, 0, 0}),
                       (TernEmitter, .rate = 200, .lifetime = {0.6f, 0}, .size = {0.2f, 0}, .colors = {{0, WHITE}},
                        .brightness = 0.004f, .additive = true, .local = kind == 1, .inherit_velocity = kind == 2));
        for (int frame = 0; frame < 4; frame++) {
            rig_frame(rig, 0.3);
        }
        assert_near(glow_of(rig).x, -0.8 + 1.1 - (kind == 0 ? 0.6 / 2 : 0), 0.01);
        tern_despawn(rig->world, jet);
        rig_frame(rig, 0.7);
    }
}

RIG_TEST(a_teleport_leaves_no_trail)
{
    const TernEntity jet = tern_spawn(rig->world, (TernTransform, .position = {-0.6f, 0, 0}),
                                      (TernEmitter, .rate = 500, .size = {0.2f, 0}));
    begin(rig);
    rig_frame(rig, 0.2);
    tern_edit(rig->world, jet, TernTransform)->position.x = 0.6f;
    tern_teleport(rig->world, jet);
    rig_frame(rig, 0.2);
    assert_true(rig_pixel(rig, -0.6f, 0).r > 128 && rig_pixel(rig, 0.6f, 0).r > 128);
    assert_pixel(rig, 0, 0, 0, 0, 0);
}

TERN_SYSTEM(shift_origin, write(TernTransform, t))
{
    t->position.x -= 100;
}

TERN_SYSTEM(announce_shift, world(world), send(TernOriginShift))
{
    tern_send(world, (TernOriginShift, .offset = {100, 0, 0}));
}

RIG_TEST(particles_and_kept_lines_follow_a_shift_of_the_origin)
{
    const TernEntity puff =
        tern_spawn(rig->world, (TernEmitter, .burst = 1, .size = {0.5f, 0}, .colors = {{0, WHITE}}));
    tern_spawn(rig->world, (TernTransform, .position = {0.5f, 0, 0}), copy(TernEmitter, *emitter_of(rig, puff)));
    tern_debug_line(rig->world, tern_vec3(-1, 0.51f, 0), tern_vec3(0, 0.51f, 0), TERN_PEN(0xffffff, .seconds = 9));
    begin(rig);
    rig_frame(rig, 0.1);
    const Glow before = glow_of(rig);
    tern_despawn(rig->world, puff);
    tern_add_system(rig->app, shift_origin);
    tern_add_system(rig->app, announce_shift);
    rig_frame(rig, 0.25);
    assert_near(glow_of(rig).sum, before.sum, 0.1);
    assert_near(glow_of(rig).x, before.x, 1e-3);
}

RIG_TEST(particles_blend_by_depth_among_themselves_and_with_surfaces)
{
    // The older is red, and farther than the green one, nearer, or as deep and so below it.
    const TernEmitter pair =
        TERN_VALUE(TernEmitter, .burst = 1, .burst_interval = 0.4f, .duration = 0.5f, .speed = {1, 0},
                   .size = {1.5f, 0}, .colors = {{0.3f, TERN_RGB(0x00c000)}, {0.4f, TERN_RGB(0xc00000)}});
    begin(rig);
    for (int kind = 0; kind < 3; kind++) {
        const bool toward = kind == 1;
        const TernEntity jet = tern_spawn(rig->world, copy(TernEmitter, pair));
        emitter_of(rig, jet)->direction = tern_vec3(0, 0, toward ? 1 : -1);
        emitter_of(rig, jet)->speed.min = kind == 2 ? 0 : 1;
        rig_frame(rig, 0.7);
        const TernColor8 pixel = rig_pixel(rig, 0, 0);
        assert_true((toward ? pixel.r : pixel.g) > 0xbc && (toward ? pixel.g : pixel.r) < 8);
        tern_despawn(rig->world, jet);
        rig_frame(rig, 0.8);
    }
    tern_spawn(rig->world, (TernEmitter, .burst = 1, .size = {1.5f, 0}, .colors = {{0, TERN_RGB(0xc00000)}}));
    const TernEntity pane = unlit_box(rig, tern_vec3(0, 0, 1), tern_vec3(1, 1, 0.1f), (TernColor8){0, 0, 0, 128});
    rig_frame(rig, 0.2);
    assert_pixel(rig, 0, 0, encode(decode(0xc0) / 2), 0, 0);
    tern_edit(rig->world, pane, TernTransform)->position.z = -1;
    rig_frame(rig, 0.2);
    assert_pixel(rig, 0, 0, 0xc0, 0, 0);
}

RIG_TEST(softness_light_and_fog_weigh_a_particle)
{
    const TernEntity puff = tern_spawn(
        rig->world, (TernEmitter, .burst = 1, .size = {1.5f, 0}, .colors = {{0, WHITE}}, .brightness = 0.5f));
    unlit_box(rig, tern_vec3(0, 0, -0.75f), tern_vec3(2, 2, 1), TERN_RGB(0));
    begin(rig);
    rig_frame(rig, 0.1);
    assert_near(decode(rig_pixel(rig, 0, 0).r), 0.5, 0.01);
    emitter_of(rig, puff)->softness = 1;
    rig_frame(rig, 0);
    assert_near(decode(rig_pixel(rig, 0, 0).r), 0.5 * 0.25, 0.005);
    emitter_of(rig, puff)->softness = 0;
    emitter_of(rig, puff)->lit = true;
    tern_set_resource(rig->world, (TernAmbient, .sky = WHITE, .ground = WHITE, .intensity = 0.4f));
    rig_frame(rig, 0);
    assert_near(decode(rig_pixel(rig, 0, 0).r), 0.5 * 0.4, 0.01);
    // A sun from behind the camera is the only light, and no surface takes it.
    tern_set_resource(rig->world, (TernAmbient, .intensity = 0));
    tern_spawn(rig->world, (TernSun, .direction = {0, -1, -1}));
    rig_frame(rig, 0);
    assert_true(rig_pixel(rig, 0, 0.2f).r > rig_pixel(rig, 0, -0.2f).r && rig_pixel(rig, 0, -0.2f).r > 50);
    emitter_of(rig, puff)->lit = false;
    tern_set_resource(rig->world, (TernFog, .color = TERN_RGB(0x000080), .density = 0.2f));
    for (int additive = 0; additive < 2; additive++) {
        emitter_of(rig, puff)->additive = additive;
        rig_frame(rig, 0);
        // What is added lies over the fog before the black box, and what covers has its own.
        const double clear = exp(-0.2 * 5), haze = decode(0x80) * (1 - exp(-0.2 * (additive ? 5.25 : 5)));
        assert_pixel(rig, 0, 0, encode(0.5 * clear), encode(0.5 * clear), encode(0.5 * clear + haze));
    }
}

RIG_TEST(a_texture_plays_its_frames_spins_and_stretches)
{
    const TernColor8 red = TERN_RGB(0xc00000), green = TERN_RGB(0x00c000);
    const TernAsset texture = rig_image(rig, "stripes.png", (TernColor8[]){red, red, green, green}, 4);
    const TernEntity card = tern_spawn(rig->world, (TernEmitter, .burst = 1, .size = {1, 0}, .colors = {{0, WHITE}},
                                                    .texture = texture, .spin = {TERN_PI, 0}, .lifetime = {1.2f, 0}));
    rig_frame(rig, 0.1);
    rig_frame(rig, 0.5);
    // A quarter turn counter-clockwise takes the left to the bottom.
    assert_pixel(rig, 0, -0.4f, 0xc0, 0, 0);
    assert_pixel(rig, 0, 0.4f, 0, 0xc0, 0);
    emitter_of(rig, card)->columns = 2;
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0xc0, 0, 0);
    rig_frame(rig, 0.2);
    assert_pixel(rig, 0, 0, 0, 0xc0, 0);
    tern_despawn(rig->world, card);
    rig_frame(rig, 0.6);

    tern_spawn(rig->world, (TernEmitter, .burst = 1, .size = {0.2f, 0}, .colors = {{0, TERN_RGB(0xc0c0c0)}},
                            .direction = {1, 0, 0}, .speed = {2, 0}, .stretch = 0.5f));
    rig_frame(rig, 0.5);
    assert_near(glow_of(rig).x, 0.8 - 1.0 / 2, 0.1 * PIXEL);
    assert_true(rig_pixel(rig, -0.1f, 0).r > 0 && rig_pixel(rig, 0.3f, 0.15f).r == 0);
}

RIG_TEST(a_steady_fountain_allocates_nothing_and_a_rewind_brings_the_same_one_back)
{
    tern_spawn(rig->world, (TernEmitter, .rate = 300, .lifetime = {0.2f, 0.6f}, .speed = {0.5f, 1}, .spread = 1));
    begin(rig);
    rig_frame(rig, 0.7);
    const Glow first = glow_of(rig);
    const uint32_t count = rig->stats.particles;
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, rig->world);
    rig_frame(rig, 0.1);
    const size_t before = allocations;
    for (int frame = 0; frame < 10; frame++) {
        rig_frame(rig, 0.1);
    }
    assert_int_equal(allocations, before);
    assert_true(tern_app_restore(rig->app, snapshot));
    tern_snapshot_destroy(snapshot);
    assert_int_equal(alive_after(rig, 0), count);
    assert_near(glow_of(rig).sum, first.sum, 0.05);
    assert_near(glow_of(rig).x, first.x, 1e-3);
}

RIG_TEST(nonsense_is_bounded)
{
    const TernTransform away = TERN_VALUE(TernTransform, .position = {100, 0, 0});
    tern_spawn(rig->world, copy(TernTransform, away),
               (TernEmitter, .rate = INFINITY, .burst = UINT32_MAX, .burst_interval = 1e-30f));
    tern_spawn(rig->world, (TernEmitter, .rate = NAN, .age = NAN, .lifetime = {NAN, -1}, .drag = -1, .columns = 0));
    tern_spawn(rig->world, (TernEmitter, .burst = 5, .speed = {NAN, 0}, .shape = (TernEmitterShape)99));
    tern_spawn(rig->world, (TernEmitter, .burst = 3, .lifetime = {INFINITY, 0}, .direction = {0, 0, 0}));
    begin(rig);
    assert_int_equal(alive_after(rig, 0.1), 3);
    assert_true(rig_pixel(rig, 0, 0).r > 128);
}

static void a_headless_screenshot_shows_a_trail(void **state)
{
    (void)state;
    char *argv[] = {"game", "--headless", "--ticks", "60", "--size", "64x64", "--screenshot", "shot.png"};
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = TERN_COUNT(argv), .argv = argv});
    TernWorld *world = tern_app_world(app);
    tern_edit_resource(world, TernRenderSettings)->quality = TERN_QUALITY_LOW;
    tern_spawn(world, (TernTransform, .position = {0, 0, 5}),
               (TernCamera, .orthographic_height = 2, .background = {0, 0, 0, 255}));
    tern_spawn(world, (TernTransform, .position = {-0.5f, 0, 0}),
               (TernEmitter, .rate = 200, .lifetime = {0.5f, 0}, .size = {0.2f, 0}, .colors = {{0, WHITE}}));
    tern_add_system(app, drift);
    assert_int_equal(tern_app_run(app), 0);
    TernImageData *image = tern_image_data_load(NULL, "shot.png");
    assert_non_null(image);
    // It went from -0.5 to 0.5, and the second half is still alive.
    for (int x = 0; x < SIDE; x++) {
        const int shown = image->pixels[32 * SIDE + x].r;
        assert_true(x >= 32 && x < 48 ? shown > 200 : (x > 27 && x < 52) || shown == 0);
    }
    tern_image_data_destroy(image);
}

int run_particle_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(rate_lifetime_and_duration_give_the_count),
        rig_test(bursts_repeat_restart_and_outlive_their_emitter),
        rig_test(enough_emitters_for_several_threads_keep_their_counts),
        rig_test(lifetimes_spread_evenly_and_age_prewarms_or_delays),
        rig_test(a_particle_flies_by_the_formula_however_time_is_cut),
        rig_test(size_and_colour_follow_their_curves),
        rig_test(a_particle_smaller_than_a_pixel_keeps_its_light_as_it_moves),
        rig_test(an_idle_emitter_has_its_shader_ready),
        rig_test(shapes_and_cones_are_filled_evenly),
        rig_test(a_moving_emitter_leaves_a_trail_unless_it_is_local_or_inherited),
        rig_test(a_teleport_leaves_no_trail),
        rig_test(particles_and_kept_lines_follow_a_shift_of_the_origin),
        rig_test(particles_blend_by_depth_among_themselves_and_with_surfaces),
        rig_test(softness_light_and_fog_weigh_a_particle),
        rig_test(a_texture_plays_its_frames_spins_and_stretches),
        low_quality_test(a_texture_plays_its_frames_spins_and_stretches),
        rig_test(a_steady_fountain_allocates_nothing_and_a_rewind_brings_the_same_one_back),
        rig_test(nonsense_is_bounded),
        scratch_test(a_headless_screenshot_shows_a_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
