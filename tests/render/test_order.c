// The prefill, sorting, and what a render state changes of depth and order.
#include "rig.h"

#define SQUARE(color) UNLIT(.asset = TERN_QUAD, .tint = TERN_RGB(color))

TERN_RESOURCE(Counter, presentation, opaque(TernGpuQuery *, query));

TERN_SYSTEM(begin_count, write_res(TernCanvas, canvas), res(Counter, counter))
{
    *counter->query = tern_gpu_query_create(canvas->gfx, TERN_GPU_QUERY_SAMPLES);
    tern_gpu_query_begin(canvas->gfx, *counter->query);
}

TERN_SYSTEM(end_count, write_res(TernCanvas, canvas), res(Counter, counter))
{
    tern_gpu_query_end(canvas->gfx, *counter->query);
}

// How many times a frame covers a square of 1 m with fragments that pass the depth test.
static double overdraw(Rig *rig, TernSwitch sort, TernSwitch prefill)
{
    static TernGpuQuery query;
    if (!tern_resource(rig->world, Counter)) {
        tern_set_resource(rig->world, (Counter, .query = &query));
        assert_true(tern_add_system(rig->app, begin_count, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"},
                                    .main_thread = true));
        assert_true(tern_add_system(rig->app, end_count, .sets = {TERN_OVERLAY}));
    }
    rig_settings(rig)->hdr = TERN_OFF;
    rig_settings(rig)->sort_opaque = sort;
    rig_settings(rig)->depth_prefill = prefill;
    rig_frame(rig, 0);
    uint64_t samples = 0;
    assert_true(tern_gpu_query_result(tern_resource(rig->world, TernCanvas)->gfx, query, &samples));
    return (double)samples / (32 * 32);
}

RIG_TEST(sorting_and_the_prefill_each_shade_a_pixel_once)
{
    // From far to near: two models, three times each.
    const TernAsset other = rig_quad(rig, (TernMeshAssetDesc){0});
    for (int i = 0; i < 6; i++) {
        rig_place(rig, UNLIT(.asset = i < 3 ? other : TERN_QUAD, .tint = {(uint8_t)(40 * i), 0, 0, 255}), 0, 0,
                  (float)i - 2);
    }
    assert_near(overdraw(rig, TERN_OFF, TERN_OFF), 6, 0);
    assert_pixel(rig, 0, 0, 200, 0, 0);
    assert_near(overdraw(rig, TERN_ON, TERN_OFF), 1, 0);
    assert_pixel(rig, 0, 0, 200, 0, 0);
    assert_int_equal(rig->stats.depth_draw_calls, 0);
    // All six pass while they fill the depth, and then one is shaded.
    assert_near(overdraw(rig, TERN_OFF, TERN_ON), 6 + 1, 0);
    assert_pixel(rig, 0, 0, 200, 0, 0);
    assert_int_equal(rig->stats.depth_draw_calls, 2);
}

RIG_TEST(the_prefill_leaves_cut_outs_and_see_through_surfaces_open)
{
    TernColor8 texels[] = {{0, 200, 0, 0}, {0, 200, 0, 255}};
    rig_place(rig, SQUARE(0xc00000), 0, 0, 0);
    tern_set(rig->world, rig_place(rig, SQUARE(0xffffff), 0, 0, 1),
             (TernMaterial, .color_map = rig_image(rig, "half", texels, 2), .pixelated = true, .alpha_cutoff = 0.5f));
    rig_place(rig, UNLIT(.asset = TERN_QUAD, .tint = {0, 0, 0, 51}), 0, 0.5f, 2);
    rig_settings(rig)->depth_prefill = TERN_ON;
    rig_frame(rig, 0);
    assert_pixel(rig, -0.25f, -0.25f, 0xc0, 0, 0);
    assert_pixel(rig, 0.25f, -0.25f, 0, 200, 0);
    assert_pixel(rig, -0.25f, 0.25f, encode(0.8 * decode(0xc0)), 0, 0);
}

RIG_TEST(without_the_depth_test_it_shows_through_and_without_writing_it_hides_nothing)
{
    rig_place(rig, SQUARE(0xc00000), 0, 0, 0);
    const TernEntity behind = rig_place(rig, SQUARE(0x00c000), 0, 0, -1);
    tern_set(rig->world, behind, (TernRenderState, .depth_test = TERN_OFF));
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, 0xc0, 0);
    tern_set(rig->world, behind, (TernRenderState, .depth_write = TERN_OFF, .order = 1),
             (TernTransform, .position.z = 1));
    const TernEntity front = rig_place(rig, SQUARE(0x0000c0), 0, 0, 2);
    tern_set(rig->world, front, (TernRenderState, .depth_write = TERN_OFF));
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, 0xc0, 0);
    tern_edit(rig->world, front, TernRenderState)->depth_write = TERN_ON;
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, 0, 0xc0);
}

RIG_TEST(a_depth_bias_keeps_a_decal_on_top)
{
    const TernEntity decal = rig_place(rig, SQUARE(0x00c000), 0, 0, 0);
    tern_set(rig->world, rig_place(rig, SQUARE(0xc00000), 0, 0, 0), (TernRenderState, .order = 1));
    for (int i = 0; i < 4; i++) {
        tern_set(rig->world, rig->camera, (TernCamera, .infinite_depth = i >= 2, .background = {0, 0, 0, 255}));
        tern_set(rig->world, decal, (TernRenderState, .depth_bias = (float)(i % 2)));
        rig_frame(rig, 0);
        assert_pixel(rig, 0, 0, i % 2 ? 0 : 0xc0, i % 2 ? 0xc0 : 0, 0);
    }
}

RIG_TEST(presets_switch_passes_and_a_switch_overrules_them)
{
    rig_place(rig, SQUARE(0x806040), 0, 0, 0);
    const struct {
        TernQuality quality;
        TernSwitch prefill;
        uint32_t depth_draws;
    } cases[] = {{TERN_QUALITY_LOW, TERN_UNSET, 0},
                 {TERN_QUALITY_MEDIUM, TERN_UNSET, 0},
                 {TERN_QUALITY_HIGH, TERN_UNSET, 1},
                 {TERN_QUALITY_HIGH, TERN_OFF, 0},
                 {TERN_QUALITY_LOW, TERN_ON, 1}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        tern_set_resource(rig->world, (TernRenderSettings, .quality = cases[i].quality,
                                       .depth_prefill = cases[i].prefill, .offscreen = true));
        rig_frame(rig, 0);
        assert_int_equal(rig->stats.passes.depth_prefill, cases[i].depth_draws);
        assert_int_equal(rig->stats.passes.bloom, cases[i].quality != TERN_QUALITY_LOW);
        assert_int_equal(rig->stats.depth_draw_calls, cases[i].depth_draws);
        assert_pixel(rig, 0, 0, 0x80, 0x60, 0x40);
    }
}

int run_order_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(sorting_and_the_prefill_each_shade_a_pixel_once),
        rig_test(the_prefill_leaves_cut_outs_and_see_through_surfaces_open),
        rig_test(without_the_depth_test_it_shows_through_and_without_writing_it_hides_nothing),
        rig_test(a_depth_bias_keeps_a_decal_on_top),
        rig_test(presets_switch_passes_and_a_switch_overrules_them),
    };
    return cmocka_run_group_tests_name("order", tests, NULL, NULL);
}
