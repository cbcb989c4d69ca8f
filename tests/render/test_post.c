// What each built-in pass does to a picture, with the pass off as the control.
#include "effects.h"

static TernPostEffects *effects_of(Rig *rig)
{
    if (!tern_has(rig->world, rig->camera, TernPostEffects)) {
        tern_set(rig->world, rig->camera, (TernPostEffects));
    }
    return tern_edit(rig->world, rig->camera, TernPostEffects);
}

// A black box with light of its own. The rig has no other.
static TernEntity lamp(Rig *rig, float x, float size, TernColor8 color, float light)
{
    return tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE),
                      (TernTransform, .position = {x, 0, 0}, .scale = {size, size, size}),
                      (TernMaterial, .color = {0, 0, 0, 255}, .emissive = color, .emissive_strength = light));
}

// The curve of docs/effects.md.
static double soft(double light)
{
    return light <= 0.6 ? light : light >= 1.4 ? 1 : light - (light - 0.6) * (light - 0.6) / 1.6;
}

static void check_tone_curves(Rig *rig)
{
    static const float lights[] = {0.3f, 0.6f, 0.9f, 1.1f, 1.4f};
    for (size_t i = 0; i < TERN_COUNT(lights); i++) {
        lamp(rig, -0.8f + 0.25f * (float)i, 0.2f, TERN_RGB(0xffffff), lights[i]);
    }
    lamp(rig, 0.8f, 0.2f, TERN_RGB(0xff0000), 11.4f);
    for (int none = 0; none < 2; none++) {
        effects_of(rig)->tone_map = none ? TERN_TONE_MAP_NONE : TERN_TONE_MAP_SOFT;
        rig_frame(rig, 0);
        for (size_t i = 0; i < TERN_COUNT(lights); i++) {
            const double shown = encode(none ? fmin(lights[i], 1) : soft(lights[i]));
            assert_pixel(rig, -0.8f + 0.25f * (float)i, 0, shown, shown, shown);
        }
        const double paled = none ? 0 : encode(0.03 * (11.4 - 1.4));
        assert_pixel(rig, 0.8f, 0, 255, paled, paled);
    }
}

RIG_TEST(tone_maps_follow_their_curves)
{
    plain_settings(rig);
    check_tone_curves(rig);
}

RIG_TEST(tone_maps_follow_their_curves_without_a_float_target)
{
    plain_settings(rig)->hdr = TERN_OFF;
    check_tone_curves(rig);
}

RIG_TEST(every_unlit_byte_and_the_background_come_through_tone_map_and_bloom)
{
    plain_settings(rig)->bloom = TERN_ON;
    tern_edit(rig->world, rig->camera, TernCamera)->background = TERN_RGB(0xf8e010);
    for (int i = 0; i < 256; i++) {
        const int column = i % 16, row = i / 16;
        unlit_box(rig, tern_vec3(((float)column - 7.5f) * 2 * PIXEL, (7.5f - (float)row) * 2 * PIXEL, 0),
                  tern_vec3(2 * PIXEL, 2 * PIXEL, 1), (TernColor8){(uint8_t)i, (uint8_t)(255 - i), 0, 255});
    }
    for (int none = 0; none < 2; none++) {
        effects_of(rig)->tone_map = none ? TERN_TONE_MAP_NONE : TERN_TONE_MAP_SOFT;
        rig_frame(rig, 0);
        for (int i = 0; i < 256; i++) {
            const TernColor8 pixel = rig->pixels[16 + i / 16 * 2][16 + i % 16 * 2];
            assert_true(pixel.r == i && pixel.g == 255 - i && pixel.b == 0);
        }
        assert_memory_equal(&rig->pixels[1][1], &TERN_RGB(0xf8e010), 4);
    }
}

RIG_TEST(bloom_adds_its_share_of_the_excess_at_any_spread)
{
    plain_settings(rig)->bloom = TERN_ON;
    // The threshold applies to blocks of 2 by 2 pixels, which start at odd ones.
    const TernEntity box = lamp(rig, 0, 8 * PIXEL, TERN_RGB(0xffffff), 0.5f);
    tern_edit(rig->world, box, TernTransform)->position = tern_vec3(-PIXEL, PIXEL, 0);
    for (int wide = 0; wide < 2; wide++) {
        *effects_of(rig) = TERN_VALUE(TernPostEffects, .tone_map = TERN_TONE_MAP_NONE, .bloom_threshold = 0.1f,
                                      .bloom_strength = 0.75f, .bloom_spread = (float)wide);
        rig_frame(rig, 0);
        assert_near(glow_of(rig).sum, 64 * (0.5 + 0.75 * (0.5 - 0.1)), 0.5);
        assert_int_equal(rig->pixels[32][44].r > 0, wide);
    }
}

RIG_TEST(bloom_spreads_only_the_light_above_its_threshold)
{
    plain_settings(rig)->bloom = TERN_ON;
    const TernEntity box = lamp(rig, 0, 4 * PIXEL, TERN_RGB(0xffffff), 1.39f);
    rig_frame(rig, 0);
    assert_near(glow_of(rig).sum, 16, 0.01);

    tern_edit(rig->world, box, TernMaterial)->emissive_strength = 5.4f;
    rig_frame(rig, 0);
    const Glow glow = glow_of(rig);
    assert_near(glow.x, 0, 0.1 * PIXEL);
    assert_near(glow.y, 0, 0.1 * PIXEL);
    assert_true(rig->pixels[32][40].r > 10);
    // Dither repeats every two pixels.
    for (int x = 34; x < SIDE - 2; x++) {
        assert_true(rig->pixels[32][x].r >= rig->pixels[32][x + 2].r);
    }

    effects_of(rig)->bloom_threshold = 4;
    rig_frame(rig, 0);
    assert_near(glow_of(rig).sum, 16, 0.01);
    effects_of(rig)->bloom_threshold = 1;
    plain_settings(rig);
    rig_frame(rig, 0);
    assert_near(glow_of(rig).sum, 16, 0.01);
}

static int byte_at(const Rig *rig, TernVec3 place)
{
    const TernAffine transform = tern_world_transform(rig->world, rig->camera);
    const TernCameraView view = tern_camera_view(tern_get(rig->world, rig->camera, TernCamera), &transform, 1);
    TernVec2 point;
    assert_true(tern_camera_project(&view, place, &point));
    return rig->pixels[(int)(point.y * SIDE)][(int)(point.x * SIDE)].g;
}

// A floor at y = 0 under even light, seen from above at a slant. `kind` is perspective, infinite depth or orthographic.
static void look_at_floor(Rig *rig, int kind)
{
    tern_set(rig->world, rig->camera, (TernTransform, .position = {0.4f, 2, 2}),
             (TernCamera, .look_at = {0, 0, 0}, .background = {0, 0, 0, 255}, .infinite_depth = kind == 1,
              .orthographic_height = kind == 2 ? 2.6f : 0, .z_far = 50));
    tern_set_resource(rig->world,
                      (TernAmbient, .sky = TERN_RGB(0xffffff), .ground = TERN_RGB(0xffffff), .intensity = 0.5f));
}

static TernEntity slab(Rig *rig, TernVec3 position, TernVec3 size)
{
    return tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE),
                      (TernTransform, .position = position, .scale = size));
}

RIG_TEST(occlusion_darkens_a_corner_and_not_a_plane)
{
    slab(rig, tern_vec3(0, -0.5f, 0), tern_vec3(30, 1, 30));
    for (int kind = 0; kind < 3; kind++) {
        look_at_floor(rig, kind);
        plain_settings(rig);
        rig_frame(rig, 0);
        const Rig plane = *rig;
        plain_settings(rig)->ambient_occlusion = TERN_ON;
        rig_frame(rig, 0);
        assert_memory_equal(rig->pixels, plane.pixels, sizeof plane.pixels);

        const TernEntity wall = slab(rig, tern_vec3(0, 0, -0.5f), tern_vec3(30, 30, 1));
        const TernVec3 corner = {0, 0, 0.06f}, nearby = {0, 0, 0.25f}, open = {0, 0, 0.9f};
        rig_frame(rig, 0);
        const int shown[] = {byte_at(rig, corner), byte_at(rig, nearby), byte_at(rig, open)};
        plain_settings(rig);
        rig_frame(rig, 0);
        // A wall hides half of the sky from the floor at its foot.
        assert_near(decode(shown[0]) / decode(byte_at(rig, corner)), 0.5, 0.2);
        assert_true(shown[0] < shown[1] && shown[1] < shown[2]);
        assert_int_equal(shown[2], byte_at(rig, open));
        tern_despawn(rig->world, wall);
    }
}

RIG_TEST(occlusion_is_ready_before_anything_lit_is_in_view_and_spares_glass)
{
    plain_settings(rig)->ambient_occlusion = TERN_ON;
    look_at_floor(rig, 0);
    const TernEntity floor = slab(rig, tern_vec3(0, 100, 0), tern_vec3(30, 1, 30));
    rig_frame(rig, 0);
    const uint32_t shaders = rig->stats.shaders;
    tern_edit(rig->world, floor, TernTransform)->position.y = -0.5f;
    slab(rig, tern_vec3(0, 0, -0.5f), tern_vec3(30, 30, 1));
    rig_frame(rig, 0);
    assert_int_equal(rig->stats.shaders, shaders);

    const TernVec3 corner = {0, 0, 0.06f};
    const int bare = byte_at(rig, corner);
    tern_edit(rig->world, slab(rig, tern_vec3(0, 1, 1), tern_vec3(2, 0.01f, 1)), TernModel)->tint.a = 254;
    rig_frame(rig, 0);
    assert_true(bare < encode(0.4));
    assert_near(byte_at(rig, corner), encode(0.5), 2);
}

RIG_TEST(occlusion_leaves_no_halo_around_what_floats_far_in_front)
{
    look_at_floor(rig, 0);
    slab(rig, tern_vec3(0, -0.5f, 0), tern_vec3(30, 1, 30));
    slab(rig, tern_vec3(0.2f, 1.1f, 1), tern_vec3(0.3f, 0.3f, 0.3f));
    plain_settings(rig);
    rig_frame(rig, 0);
    const Rig control = *rig;
    plain_settings(rig)->ambient_occlusion = TERN_ON;
    rig_frame(rig, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        assert_near(rig->pixels[y][x].g, control.pixels[y][x].g, 2);
    }
}

static int red_in_row(const Rig *rig, int y)
{
    int count = 0;
    for (int x = 0; x < SIDE; x++) {
        count += rig->pixels[y][x].r > 200 && rig->pixels[y][x].g < 50;
    }
    return count;
}

RIG_TEST(outlines_mark_silhouettes_steps_and_creases_at_their_width)
{
    // Above, a box before a wall of its own colour. Below, against nothing, one that turns a right angle to the camera.
    unlit_box(rig, tern_vec3(0, 1, -2), tern_vec3(4, 2, 1), TERN_RGB(0x808080));
    unlit_box(rig, tern_vec3(0, 0.5f, 0), tern_vec3(1, 0.5f, 1), TERN_RGB(0x808080));
    const TernEntity turned = unlit_box(rig, tern_vec3(0.01f, -0.5f, 0), tern_vec3(1, 0.5f, 1), TERN_RGB(0x808080));
    tern_rotate_y(tern_edit(rig->world, turned, TernTransform), TERN_PI / 4);
    effects_of(rig)->outline_color = TERN_RGB(0xff0000);
    plain_settings(rig);
    rig_frame(rig, 0);
    assert_int_equal(red_in_row(rig, 16) + red_in_row(rig, 48), 0);
    plain_settings(rig)->outlines = TERN_ON;
    for (int width = 1; width <= 3; width++) {
        effects_of(rig)->outline_width = width;
        rig_frame(rig, 0);
        assert_int_equal(red_in_row(rig, 3), 0);
        assert_int_equal(red_in_row(rig, 16), 2 * width);
        assert_int_equal(red_in_row(rig, 48), 3 * width);
    }
    effects_of(rig)->outline_angle = TERN_DEGREES(100.0f);
    rig_frame(rig, 0);
    assert_int_equal(red_in_row(rig, 48), 2 * 3);
    tern_set_resource(rig->world, (TernFog, .color = TERN_RGB(0x808080), .end = 2));
    rig_frame(rig, 0);
    assert_int_equal(red_in_row(rig, 16) + red_in_row(rig, 48), 0);
}

RIG_TEST(a_floor_that_runs_to_the_horizon_has_no_outline_but_that)
{
    unlit_box(rig, tern_vec3(0, -0.5f, 0), tern_vec3(4000, 1, 4000), TERN_RGB(0x808080));
    plain_settings(rig)->outlines = TERN_ON;
    effects_of(rig)->outline_color = TERN_RGB(0xff0000);
    for (int infinite = 0; infinite < 2; infinite++) {
        tern_set(rig->world, rig->camera, (TernTransform, .position = {0, 2, 0}),
                 (TernCamera, .background = {0, 0, 0, 255}, .infinite_depth = infinite));
        rig_frame(rig, 0);
        for (int y = 0; y < SIDE; y++) {
            assert_int_equal(red_in_row(rig, y), y == SIDE / 2 - 1 ? SIDE : 0);
        }
    }
}

// Grey below the line y = slope * x, or to the left of x = slope * y if `upright`.
static TernEntity half_plane(Rig *rig, float slope, bool upright)
{
    const float angle = upright ? -TERN_PI / 2 - atanf(slope) : atanf(slope);
    const TernEntity box =
        unlit_box(rig, tern_vec3(5 * sinf(angle), -5 * cosf(angle), 0), tern_vec3(10, 10, 1), TERN_RGB(0xc0c0c0));
    tern_rotate_z(tern_edit(rig->world, box, TernTransform), angle);
    return box;
}

// The root mean square of how far the grey in each line of pixels across that edge is from its true area.
static double edge_error(const Rig *rig, float slope, bool upright, bool linear)
{
    double sum = 0;
    for (int i = 12; i < SIDE - 12; i++) {
        double area = 0;
        for (int k = 0; k < SIDE; k++) {
            const int byte = upright ? rig->pixels[SIDE - 1 - i][k].r : rig->pixels[k][i].r;
            area += linear ? decode(byte) / decode(0xc0) : byte / (double)0xc0;
        }
        sum += pow(area - SIDE / 2.0 - slope * (i + 0.5 - SIDE / 2.0), 2);
    }
    return sqrt(sum / (SIDE - 24));
}

// Rounding to whole pixels errs by the root of 1/12, and to halves by half of that. Both must do better.
RIG_TEST(msaa_and_fxaa_bring_a_slanted_edge_near_its_true_area)
{
    static const float slopes[] = {0.11f, -0.23f};
    for (size_t i = 0; i < 4; i++) {
        const float slope = slopes[i % 2];
        const bool upright = i >= 2;
        const TernEntity box = half_plane(rig, slope, upright);
        plain_settings(rig);
        rig_frame(rig, 0);
        assert_near(edge_error(rig, slope, upright, true), sqrt(1.0 / 12), 0.03);
        plain_settings(rig)->samples = 4;
        rig_frame(rig, 0);
        assert_true(edge_error(rig, slope, upright, true) < sqrt(1.0 / 12) / 2);
        plain_settings(rig)->fxaa = TERN_ON;
        rig_frame(rig, 0);
        assert_true(edge_error(rig, slope, upright, false) < sqrt(1.0 / 12) / 2);
        tern_despawn(rig->world, box);
    }
}

RIG_TEST(fxaa_leaves_a_straight_edge_sharp)
{
    unlit_box(rig, tern_vec3(-1, 0, 0), tern_vec3(2, 4, 1), TERN_RGB(0xc0c0c0));
    plain_settings(rig)->fxaa = TERN_ON;
    rig_frame(rig, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(rig->pixels[i / SIDE][i % SIDE].r, i % SIDE < SIDE / 2 ? 0xc0 : 0);
    }
}

RIG_TEST(every_pass_at_once_takes_nonsense_tiny_views_and_a_lost_context_and_allocates_nothing)
{
    look_at_floor(rig, 0);
    slab(rig, tern_vec3(0, -0.5f, 0), tern_vec3(30, 1, 30));
    lamp(rig, 0, 0.5f, TERN_RGB(0xffffff), 5);
    tern_set_resource(rig->world, (TernRenderSettings, .outlines = TERN_ON, .fxaa = TERN_ON, .offscreen = true));
    rig_frame(rig, 0);
    rig_frame(rig, 0);
    const Rig first = *rig;
    const size_t before = allocations;
    rig_frame(rig, 0);
    assert_int_equal(allocations, before);
    TernGfx *gfx = tern_resource(rig->world, TernCanvas)->gfx;
    tern_gfx_simulate_loss(gfx);
    assert_true(tern_gfx_restore(gfx));
    rig_frame(rig, 0);
    assert_memory_equal(rig->pixels, first.pixels, sizeof first.pixels);

    *effects_of(rig) =
        TERN_VALUE(TernPostEffects, .tone_map = (TernToneMap)7, .bloom_spread = NAN, .bloom_threshold = INFINITY,
                   .occlusion_radius = INFINITY, .outline_width = -5, .outline_angle = NAN);
    rig_frame(rig, 0);
    assert_int_equal(byte_at(rig, tern_vec3(0, 0.1f, 0.25f)), 255);
    assert_near(rig->pixels[60][3].g, first.pixels[60][3].g, 2);
    tern_edit(rig->world, rig->camera, TernCamera)->viewport = (TernViewport){0.5f, 0.5f, 1.0f / SIDE, 3.0f / SIDE};
    rig_frame(rig, 0);
    assert_int_equal(rig->stats.cameras, 1);
}

RIG_TEST(a_picture_with_too_many_pixels_is_drawn_smaller_and_stretched)
{
    static const char source[] = "void surface(inout Surface s) {\n"
                                 "    s.color = vec3(picture_size().x / 64.0, 0, 0);\n"
                                 "#ifdef TERN_LOW_QUALITY\n    s.color.b = 0.5;\n#endif\n"
                                 "}\n";
    const TernAsset shader = tern_shader_register(rig->world, &(TernShaderDesc){.name = "size", .source = source});
    tern_set(rig->world, unlit_box(rig, tern_vec3(0.5f, 0.5f, 0), tern_vec3(1, 1, 1), TERN_RGB(0xffffff)),
             (TernRenderState, .shader = shader));
    for (int low = 0; low < 2; low++) {
        tern_set_resource(rig->world, (TernRenderSettings, .quality = low ? TERN_QUALITY_LOW : TERN_QUALITY_MEDIUM,
                                       .max_pixels = 16 * 16, .fxaa = TERN_OFF, .offscreen = true));
        rig_frame(rig, 0);
        assert_pixel(rig, 0.9f, 0.9f, encode(0.25), 0, encode(0.5 * low));
        assert_black(rig, -0.3f, 0.5f);
        assert_black(rig, 0.5f, -0.3f);
        // The two pixels at the edge lie 3/8 and 5/8 of the way between two that were drawn.
        const TernColor8 *edge = &rig->pixels[8][SIDE / 2 - 1];
        assert_near(edge[0].r, encode(0.25) * 3 / 8, 2);
        assert_near(edge[1].r, encode(0.25) * 5 / 8, 2);
    }
}

int run_post_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(tone_maps_follow_their_curves),
        rig_test(tone_maps_follow_their_curves_without_a_float_target),
        rig_test(every_unlit_byte_and_the_background_come_through_tone_map_and_bloom),
        rig_test(bloom_adds_its_share_of_the_excess_at_any_spread),
        rig_test(bloom_spreads_only_the_light_above_its_threshold),
        rig_test(occlusion_darkens_a_corner_and_not_a_plane),
        rig_test(occlusion_is_ready_before_anything_lit_is_in_view_and_spares_glass),
        rig_test(occlusion_leaves_no_halo_around_what_floats_far_in_front),
        rig_test(outlines_mark_silhouettes_steps_and_creases_at_their_width),
        rig_test(a_floor_that_runs_to_the_horizon_has_no_outline_but_that),
        rig_test(msaa_and_fxaa_bring_a_slanted_edge_near_its_true_area),
        rig_test(fxaa_leaves_a_straight_edge_sharp),
        rig_test(a_picture_with_too_many_pixels_is_drawn_smaller_and_stretched),
        rig_test(every_pass_at_once_takes_nonsense_tiny_views_and_a_lost_context_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
