// The renderer as a part of an app.
#include "rig.h"

TERN_SYSTEM(slide, write(TernTransform, t), with(TernModel))
{
    t->position.x = t->position.x < 0 ? 0.5f : -0.5f;
}

RIG_TEST(a_frame_shows_the_way_between_two_ticks)
{
    tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE, .unlit = true),
               (TernTransform, .position = {-0.5f, 0, 0}, .scale = {0.2f, 0.2f, 0.2f}));
    assert_true(tern_add_system(rig->app, slide));
    rig_frame(rig, 0);
    rig_frame(rig, 0.175);
    assert_pixel(rig, 0.25f, 0, 255, 255, 255);
    assert_pixel(rig, 0.5f, 0, 0, 0, 0);
    assert_pixel(rig, -0.5f, 0, 0, 0, 0);
}

TERN_SYSTEM(hud, write_res(TernCanvas, canvas))
{
    tern_sprites_begin(canvas->sprites, NULL);
    tern_sprites_fill(canvas->sprites, (TernRect){0, 0, 32, 32}, TERN_RGB(0x3366cc));
    tern_sprites_end(canvas->sprites);
}

RIG_TEST(an_overlay_draws_over_the_scene_in_its_own_colours)
{
    tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE, .unlit = true));
    assert_true(tern_add_system(rig->app, hud, .sets = {TERN_OVERLAY}));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.25f, 0.25f, 0x33, 0x66, 0xcc);
    assert_pixel(rig, 0.25f, 0.25f, 255, 255, 255);
}

TEST(an_overlay_is_skipped_when_nothing_is_drawn)
{
    for (int simulation_only = 0; simulation_only < 2; simulation_only++) {
        TernApp *app = tern_app_create(&(TernAppDesc){.headless = true, .simulation_only = simulation_only});
        tern_add_system(app, hud, .sets = {TERN_OVERLAY});
        if (!tern_app_frame(app, 0.1)) {
            fail_msg("%s", tern_error());
        }
        const TernCanvas *canvas = tern_resource(tern_app_world(app), TernCanvas);
        assert_true(simulation_only ? !canvas : !canvas->gfx);
        tern_app_destroy(app);
    }
}

RIG_TEST(a_missing_model_is_named_once_and_a_cube_stands_in)
{
    tern_spawn(rig->world, (TernModel, .asset = tern_asset(rig->world, "ships/gone.glb")));
    TernText log = rig_log(rig);
    assert_string_equal(log.items, "2 ships/gone.glb: no such file; a magenta cube stands in for it\n");
    assert_pixel(rig, 0, 0, encode(0.4), 0, encode(0.4));
    tern_array_free(&log);
}

RIG_TEST(without_a_camera_it_warns_and_shows_the_origin)
{
    tern_despawn(rig->world, rig->camera);
    tern_spawn(rig->world, (TernModel, .asset = TERN_SPHERE, .unlit = true));
    TernText log = rig_log(rig);
    assert_contains(log.items, "TernCamera");
    assert_pixel(rig, 0, 0, 255, 255, 255);
    tern_array_free(&log);
}

static void check_clear_tint_warning(Rig *rig, TernEntity entity, const char *fix)
{
    TernText log = rig_log(rig);
    assert_non_null(log.items);
    char *start = tern_text_format("entity %u:%u (quad)", entity.index, entity.generation);
    assert_contains(log.items, start);
    assert_contains(log.items, "TernModel.tint");
    assert_contains(log.items, fix);
    assert_string_equal(strchr(log.items, '\n'), "\n");
    tern_free(start);
    tern_array_free(&log);
}

RIG_TEST(a_tint_without_alpha_is_named_once)
{
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    const TernEntity first = tern_spawn(rig->world, (TernModel, .asset = quad, .tint = {.r = 255}));
    tern_spawn(rig->world, (TernModel, .asset = quad, .tint = {.g = 255}));
    check_clear_tint_warning(rig, first, "TERN_RGB(0xff0000)");
}

RIG_TEST(a_tint_without_alpha_is_found_among_others_but_not_when_hidden)
{
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    tern_spawn(rig->world, (TernModel, .asset = quad, .tint = {.r = 255}), (TernHidden));
    tern_spawn(rig->world, (TernModel, .asset = quad));
    const TernEntity clear = tern_spawn(rig->world, (TernModel, .asset = quad, .tint = {.b = 10}));
    check_clear_tint_warning(rig, clear, "TERN_RGB(0x00000a)");
}

RIG_TEST(a_tint_given_from_0_to_1_is_named_once)
{
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    const TernEntity faint = tern_spawn(rig->world, (TernModel, .asset = quad, .tint = {1, 0, 1, 1}));
    check_clear_tint_warning(rig, faint, "TERN_RGB(0xff00ff)");
}

RIG_TEST(a_field_of_view_in_degrees_is_named_once)
{
    tern_set(rig->world, rig->camera, (TernCamera, .fov_y = 60));
    TernText log = rig_log(rig);
    assert_non_null(log.items);
    assert_contains(log.items, "TERN_DEGREES(60)");
    assert_string_equal(strchr(log.items, '\n'), "\n");
    tern_array_free(&log);
}

RIG_TEST(low_quality_blends_as_srgb_and_can_be_left_again)
{
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    tern_spawn(rig->world, (TernModel, .asset = quad, .tint = {200, 0, 0, 102}, .unlit = true));
    tern_edit(rig->world, rig->camera, TernCamera)->background = TERN_RGB(0x0000c8);
    assert_true(tern_add_system(rig->app, hud, .sets = {TERN_OVERLAY}));
    for (int round = 0; round < 2; round++) {
        tern_edit_resource(rig->world, TernRenderSettings)->hdr = TERN_OFF;
        rig_frame(rig, 0);
        assert_pixel(rig, 0.25f, 0.25f, 0.4 * 200, 0, 0.6 * 200);
        assert_pixel(rig, -0.25f, 0.25f, 0x33, 0x66, 0xcc);
        tern_edit_resource(rig->world, TernRenderSettings)->hdr = TERN_ON;
        rig_frame(rig, 0);
        assert_pixel(rig, 0.25f, 0.25f, encode(0.4 * decode(200)), 0, encode(0.6 * decode(200)));
    }
}

RIG_TEST(a_steady_frame_allocates_nothing)
{
    TernEntity last = {0};
    for (int i = 0; i < 20000; i++) {
        const TernColor8 tint = {255, 255, 255, i % 5 ? 255 : 128};
        const TernEntity entity = tern_spawn(rig->world, (TernModel, .asset = TERN_PLANE, .tint = tint));
        assert_true(i % 100 != 1 || tern_set_parent(rig->world, entity, last));
        last = entity;
    }
    assert_true(tern_add_system(rig->app, slide) && tern_add_system(rig->app, hud, .sets = {TERN_OVERLAY}));
    size_t before = 0;
    for (int frame = 0; frame < 12; frame++) {
        before = frame == 6 ? allocations : before;
        assert_true(tern_app_frame(rig->app, 0.07));
    }
    assert_true(before > 0 && tern_resource(rig->world, TernRenderStats)->drawn == 20000);
    assert_int_equal(allocations - before, 0);
}

RIG_TEST(the_picture_survives_a_lost_context)
{
    tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE, .unlit = true, .tint = TERN_RGB(0x20c040)));
    rig_frame(rig, 0);
    tern_gfx_simulate_loss(tern_resource(rig->world, TernCanvas)->gfx);
    assert_true(tern_app_frame(rig->app, 0));
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0x20, 0xc0, 0x40);
}

RIG_TEST(the_renderer_can_be_removed_and_added_again)
{
    tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE, .unlit = true, .tint = TERN_RGB(0x20c040)));
    rig_frame(rig, 0);
    assert_true(tern_app_remove_feature(rig->app, "render") && tern_app_frame(rig->app, 0.1));
    assert_true(tern_app_add_feature(rig->app, tern_render_feature(), NULL));
    tern_edit_resource(rig->world, TernRenderSettings)->offscreen = true;
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0x20, 0xc0, 0x40);
}

RIG_TEST(the_default_features_leave_no_order_to_chance)
{
    char *report = tern_app_report(rig->app, TERN_REPORT_AMBIGUITIES);
    assert_non_null(report);
    assert_string_equal(report, "");
    tern_free(report);
}

int run_frame_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_frame_shows_the_way_between_two_ticks),
        rig_test(an_overlay_draws_over_the_scene_in_its_own_colours),
        cmocka_unit_test(an_overlay_is_skipped_when_nothing_is_drawn),
        rig_test(a_missing_model_is_named_once_and_a_cube_stands_in),
        rig_test(without_a_camera_it_warns_and_shows_the_origin),
        rig_test(a_tint_without_alpha_is_named_once),
        rig_test(a_tint_without_alpha_is_found_among_others_but_not_when_hidden),
        rig_test(a_tint_given_from_0_to_1_is_named_once),
        rig_test(a_field_of_view_in_degrees_is_named_once),
        rig_test(low_quality_blends_as_srgb_and_can_be_left_again),
        rig_test(a_steady_frame_allocates_nothing),
        rig_test(the_picture_survives_a_lost_context),
        rig_test(the_renderer_can_be_removed_and_added_again),
        rig_test(the_default_features_leave_no_order_to_chance),
    };
    return cmocka_run_group_tests_name("frames", tests, NULL, NULL);
}
