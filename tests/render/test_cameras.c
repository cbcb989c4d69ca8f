// Several cameras, and depth without a limit.
#include "rig.h"

#define FLAT_CAMERA(...) \
    (TernTransform, .position = {0, 0, 5}), (TernCamera, .orthographic_height = 2, .z_far = 10, __VA_ARGS__)

static TernEntity add_square(Rig *rig, uint32_t color, uint32_t layers, float x, float y)
{
    const TernEntity square = rig_place(rig, UNLIT(.asset = TERN_QUAD, .tint = TERN_RGB(color)), x, y, 0);
    tern_set(rig->world, square, (TernRenderState, .layers = layers));
    return square;
}

RIG_TEST(each_viewport_shows_its_own_layers_in_its_own_shape)
{
    add_square(rig, 0xc00000, 0, 0, 0);
    add_square(rig, 0x00c000, 2, 0, 0.5f);
    tern_edit(rig->world, rig->camera, TernCamera)->layers = 1;
    tern_spawn(rig->world, FLAT_CAMERA(.viewport = {0.5f, 0, 0.5f, 0.25f}, .layers = 2, .order = 1,
                                       .background = TERN_RGB(0x0000c0)));
    rig_frame(rig, 0);
    assert_int_equal(rig->stats.cameras, 2);
    assert_pixel(rig, 0, 0.4f, 0xc0, 0, 0);
    assert_black(rig, -0.25f, 0.75f);
    // In the small picture a metre is 8 pixels either way.
    assert_pixel(rig, 0.6f, 0.9f, 0, 0xc0, 0);
    assert_pixel(rig, 0.65f, 0.9f, 0, 0, 0xc0);
    assert_pixel(rig, 0.5f, 0.7f, 0, 0, 0xc0);
}

RIG_TEST(an_overlay_camera_draws_over_another_whatever_the_depth)
{
    add_square(rig, 0xc00000, 1, 0, 0);
    tern_edit(rig->world, add_square(rig, 0x00c000, 2, 0.5f, 0), TernTransform)->position.z = -3;
    tern_edit(rig->world, rig->camera, TernCamera)->layers = 1;
    tern_spawn(rig->world, FLAT_CAMERA(.layers = 2, .order = 1, .overlay = true));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.25f, 0, 0xc0, 0, 0);
    assert_pixel(rig, 0.25f, 0, 0, 0xc0, 0);
}

RIG_TEST(a_cameras_texture_shows_upright_in_the_same_frame_and_stays_when_it_is_hidden)
{
    const TernAsset texture = tern_asset(rig->world, "monitor");
    const TernEntity square = add_square(rig, 0xc06020, 2, -0.5f, 0.5f);
    const TernEntity camera =
        tern_spawn(rig->world, FLAT_CAMERA(.texture = texture, .texture_width = 32, .texture_height = 32, .layers = 2,
                                           .order = 5, .background = TERN_RGB(0x204080)));
    tern_edit(rig->world, rig->camera, TernCamera)->layers = 1;
    tern_set(rig->world, add_square(rig, 0xffffff, 1, 0, 0), (TernMaterial, .color_map = texture));
    for (int round = 0; round < 2; round++) {
        rig_frame(rig, 0);
        assert_int_equal(rig->stats.cameras, 2 - round);
        assert_pixel(rig, -0.25f, 0.25f, 0xc0, 0x60, 0x20);
        assert_pixel(rig, 0.25f, 0.25f, 0x20, 0x40, 0x80);
        assert_pixel(rig, -0.25f, -0.25f, 0x20, 0x40, 0x80);
        tern_set(rig->world, camera, (TernHidden));
        tern_despawn(rig->world, square);
    }
}

RIG_TEST(a_camera_may_see_its_own_texture)
{
    const TernAsset texture = tern_asset(rig->world, "monitor");
    tern_spawn(rig->world, FLAT_CAMERA(.texture = texture, .texture_width = 64, .texture_height = 64,
                                       .background = TERN_RGB(0x204080)));
    tern_set(rig->world, add_square(rig, 0xffffff, 1, 0, 0), (TernMaterial, .color_map = texture));
    rig_frame(rig, 0);
    assert_black(rig, 0.18f, 0);
    rig_frame(rig, 0);
    assert_pixel(rig, 0.18f, 0, 0x20, 0x40, 0x80);
}

RIG_TEST(an_overlay_on_a_texture_takes_the_first_cameras_size_and_leaves_no_trail)
{
    const TernAsset texture = tern_asset(rig->world, "portrait");
    const TernEntity face = add_square(rig, 0xc06020, 2, -0.5f, 0.5f);
    tern_spawn(rig->world, FLAT_CAMERA(.texture = texture, .layers = 2, .order = 1, .overlay = true));
    const TernEntity beneath =
        tern_spawn(rig->world, FLAT_CAMERA(.texture = texture, .texture_width = 32, .texture_height = 32, .layers = 0,
                                           .background = TERN_RGB(0x204080)));
    tern_edit(rig->world, rig->camera, TernCamera)->layers = 1;
    tern_set(rig->world, add_square(rig, 0xffffff, 1, 0, 0), (TernMaterial, .color_map = texture));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.25f, 0.25f, 0xc0, 0x60, 0x20);
    assert_pixel(rig, 0.25f, 0.25f, 0x20, 0x40, 0x80);
    TernCanvas *canvas = tern_edit_resource(rig->world, TernCanvas);
    assert_int_equal(tern_texture_desc(canvas->gfx, tern_canvas_texture(canvas, rig->world, texture)).width, 32);
    tern_set(rig->world, beneath, (TernHidden));
    tern_edit(rig->world, face, TernTransform)->position.x = 0.5f;
    rig_frame(rig, 0);
    assert_black(rig, -0.25f, 0.25f);
    assert_pixel(rig, 0.25f, 0.25f, 0xc0, 0x60, 0x20);
}

static void hide_from_one_camera(void *user, const TernDrawFilterView *view, const TernEntity *entities, size_t count,
                                 bool *shown)
{
    (void)entities;
    memset(shown, !tern_entity_equal(view->camera, *(const TernEntity *)user), count);
}

RIG_TEST(the_filter_is_asked_for_each_camera)
{
    add_square(rig, 0xffffff, 1, 0, 0);
    tern_edit(rig->world, rig->camera, TernCamera)->viewport.width = 0.5f;
    tern_spawn(rig->world, FLAT_CAMERA(.viewport = {0.5f, 0, 0.5f, 1}, .background = {0, 0, 0, 255}));
    rig_settings(rig)->filter = hide_from_one_camera;
    rig_settings(rig)->filter_user = &rig->camera;
    rig_frame(rig, 0);
    assert_black(rig, -0.5f, 0);
    assert_white(rig, 0.5f, 0);
}

// A square that covers a share of the picture, from its left edge, at a distance.
static void add_screen(Rig *rig, uint32_t color, float distance, float share, int order)
{
    tern_spawn(rig->world, (TernModel, .asset = TERN_QUAD, .tint = TERN_RGB(color), .unlit = true),
               (TernTransform, .position = {-distance, 0, -distance}, .scale = {4 * share * distance, distance, 1}),
               (TernRenderState, .order = order));
}

RIG_TEST(infinite_depth_orders_a_bolt_at_a_metre_and_a_moon_at_400000_km)
{
    tern_set(rig->world, rig->camera, (TernTransform),
             (TernCamera, .fov_y = TERN_PI / 2, .z_far = 1e9f, .background = {0, 0, 0, 255}));
    // Nearer ones are drawn first, so only their depth can keep them in front.
    add_screen(rig, 0xc00000, 1, 0.2f, 0);
    add_screen(rig, 0x00c000, 1.0001f, 0.4f, 1);
    add_screen(rig, 0x0000c0, 4e8f - 1000, 0.6f, 2);
    add_screen(rig, 0xc0c0c0, 4e8f, 0.8f, 3);
    rig_frame(rig, 0);
    assert_int_not_equal(rig_pixel(rig, 0, 0).b - rig_pixel(rig, 0, 0).r, 0xc0);
    tern_edit(rig->world, rig->camera, TernCamera)->z_far = 10;
    tern_edit(rig->world, rig->camera, TernCamera)->infinite_depth = true;
    for (int round = 0; round < 2; round++) {
        rig_frame(rig, 0);
        assert_pixel(rig, -0.8f, 0, 0xc0, 0, 0);
        assert_pixel(rig, -0.4f, 0, 0, 0xc0, 0);
        assert_pixel(rig, 0, 0, 0, 0, 0xc0);
        assert_pixel(rig, 0.4f, 0, 0xc0, 0xc0, 0xc0);
        assert_black(rig, 0.8f, 0);
        rig_settings(rig)->depth_prefill = TERN_ON;
        rig_settings(rig)->samples = 4;
    }
}

int run_camera_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_viewport_shows_its_own_layers_in_its_own_shape),
        rig_test(an_overlay_camera_draws_over_another_whatever_the_depth),
        rig_test(a_cameras_texture_shows_upright_in_the_same_frame_and_stays_when_it_is_hidden),
        rig_test(a_camera_may_see_its_own_texture),
        rig_test(an_overlay_on_a_texture_takes_the_first_cameras_size_and_leaves_no_trail),
        rig_test(the_filter_is_asked_for_each_camera),
        rig_test(infinite_depth_orders_a_bolt_at_a_metre_and_a_moon_at_400000_km),
        low_quality_test(each_viewport_shows_its_own_layers_in_its_own_shape),
        low_quality_test(an_overlay_camera_draws_over_another_whatever_the_depth),
        low_quality_test(a_cameras_texture_shows_upright_in_the_same_frame_and_stays_when_it_is_hidden),
        low_quality_test(a_camera_may_see_its_own_texture),
        low_quality_test(infinite_depth_orders_a_bolt_at_a_metre_and_a_moon_at_400000_km),
    };
    return cmocka_run_group_tests_name("cameras", tests, NULL, NULL);
}
