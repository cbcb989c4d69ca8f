// The HUD's pixels, draw calls and memory. Areas come from geometry.
#include "rig.h"

#define PAINT(name) static void name(Rig *rig __attribute__((unused)), TernHud *hud)

PAINT(one_shape)
{
    switch (rig->step) {
    case 0:
        tern_hud_box(hud, 10.2f, 20.3f, 30, 10, .color = WHITE);
        break;
    case 1:
        tern_hud_box(hud, 10, 10, 40, 30, .color = WHITE, .radius = 10);
        break;
    case 2:
        tern_hud_box(hud, 10, 10, 40, 30, .border = 2, .border_color = WHITE, .color = TERN_RGB(0x0000ff));
        break;
    case 3:
        tern_hud_circle(hud, 32, 32, 20, .border = 5, .border_color = WHITE);
        break;
    case 4:
        tern_hud_draw_line(hud, tern_vec2(10, 10), tern_vec2(40, 50), 4, WHITE);
        break;
    case 5:
        tern_hud_box(hud, 12, 12, 40, 40, .color = WHITE, .blur = 10);
        break;
    default:
        tern_hud_box(hud, NAN, 0, 9, 9, .color = WHITE);
        tern_hud_box(hud, 0, 0, INFINITY, 9, .color = WHITE);
        tern_hud_box(hud, 20, 20, -9, 9, .color = WHITE);
        tern_hud_circle(hud, 9, 9, NAN, .color = WHITE);
        tern_hud_draw_line(hud, tern_vec2(1, 1), tern_vec2(NAN, 9), 2, WHITE);
        tern_hud_text(hud, 0, INFINITY, "a");
        tern_hud_draw_texture(hud, (TernRect){0, 0, 9, 9}, (TernTexture){99, 1}, NULL);
        tern_hud_pop_clip(hud);
    }
}

static double ink_of(Rig *rig, Paint *paint, int step)
{
    rig->step = step;
    rig_draw(rig, paint);
    return rig_ink(rig);
}

RIG_TEST(shapes_cover_their_areas)
{
    assert_near(ink_of(rig, one_shape, 0), 300, 0);
    assert_grey(rig, 10, 20, 255);
    assert_grey(rig, 39, 29, 255);
    assert_near(ink_of(rig, one_shape, 1), 1200 - (4 - TERN_PI) * 100, 2);
    assert_near(ink_of(rig, one_shape, 2), 1200 - 36 * 26, 0);
    assert_pixel(rig, 12, 12, 0, 0, 255);
    assert_near(ink_of(rig, one_shape, 3), TERN_PI * (400 - 225), 2);
    assert_near(ink_of(rig, one_shape, 4), 50 * 4 + TERN_PI * 4, 2);
    assert_grey(rig, 25, 30, 255);
    ink_of(rig, one_shape, 5);
    // Half a pixel inside the edge: the smooth step of 0.55.
    assert_grey(rig, 12, 32, 255 * 0.55 * 0.55 * (3 - 2 * 0.55));
    assert_grey(rig, 6, 32, 0);
    assert_near(ink_of(rig, one_shape, 6), 0, 0);
}

PAINT(clips_and_layers)
{
    tern_hud_set_layer(hud, 5);
    tern_hud_box(hud, 0, 0, 4, 4, .color = {255, 0, 0, 128});
    assert_int_equal(tern_hud_set_layer(hud, -1), 5);
    tern_hud_box(hud, 0, 0, 4, 4, .color = TERN_RGB(0x00ff00));
    tern_hud_box(hud, 0, 0, 2, 4, .color = TERN_RGB(0x0000ff));
    tern_hud_push_clip(hud, (TernRect){10, 10, 30, 30});
    tern_hud_push_clip(hud, (TernRect){30, 30, 30, 30});
    tern_hud_box(hud, 0, 0, 64, 64, .color = WHITE);
    tern_hud_pop_clip(hud);
    tern_hud_text(hud, 5, 5, "a", .size = 10);
}

RIG_TEST(clips_nest_and_layers_order)
{
    for (int frame = 0; frame < 2; frame++) {
        assert_near(ink_of(rig, clips_and_layers, 0), 16 * 128 / 255.0 + 100 + 9, 0.1);
        assert_pixel(rig, 0, 0, 128, 0, 127);
        assert_pixel(rig, 3, 0, 128, 127, 0);
        assert_grey(rig, 30, 39, 255);
        assert_grey(rig, 10, 12, 255);
    }
}

PAINT(one_letter)
{
    const TernRect box = tern_hud_text(hud, hud->size.x / 2, hud->size.y / 2, "a", .size = 10, .anchor = {0.5f, 0.5f},
                                       .outline = (float)rig->step, .outline_color = TERN_RGB(0xff0000));
    assert_near(box.x, hud->size.x / 2 - 5, 1e-4);
}

RIG_TEST(text_is_sharp_at_every_scale)
{
    for (int scale = 1; scale <= 5; scale += 4) {
        rig->hud->height = (float)SIDE / (float)scale;
        assert_near(ink_of(rig, one_letter, 0), 64 * scale * scale, 0);
        const int left = 32 - 5 * scale, right = left + 8 * scale - 1;
        assert_grey(rig, left, left, 255);
        assert_grey(rig, right, right, 255);
        assert_near(rig->hud->scale, scale, 1e-5);
    }
    rig->hud->height = 0;
    rig->hud->zoom = 5;
    // A rim of 5 pixels with round corners.
    assert_near(ink_of(rig, one_letter, 1), 50 * 50 - (4 - TERN_PI) * 25, 3);
    assert_pixel(rig, 3, 30, 255, 0, 0);
    assert_grey(rig, 7, 30, 255);
    assert_near(rig->hud->window_scale, 5, 1e-5);
}

static TernAsset image_of(Rig *rig, int index)
{
    return tern_asset(rig->world, tern_hud_format(rig->hud, "image %d", index));
}

static void make_images(Rig *rig)
{
    for (int i = 0; i < 16; i++) {
        TernColor8 texels[] = {{(uint8_t)(10 * i + 50), 0, 0, 255}, {0, 255, 0, 255}};
        tern_asset_from_image(rig->world, tern_hud_format(rig->hud, "image %d", i),
                              &(TernImageData){2, 1, texels, NULL});
    }
}

// As many images as `step` along the top, among shapes, clips, layers, fonts and sizes.
PAINT(full_screen)
{
    for (int i = 0; i < 200; i++) {
        tern_hud_set_layer(hud, i % 3);
        tern_hud_push_clip(hud, (TernRect){0, 8, 64, (float)(i % 50)});
        tern_hud_box(hud, (float)(i % 60), 10, 9, 9, .color = WHITE, .radius = 2);
        tern_hud_text(hud, 0, (float)(i % 60), "aλب", .size = (float)(8 + i % 9), .bold = i % 2, .outline = 1);
        tern_hud_draw_line(hud, tern_vec2(0, 0), tern_vec2((float)i, 64), 1, WHITE);
        tern_hud_pop_clip(hud);
        if (i < rig->step) {
            tern_hud_image(hud, (float)(4 * i), 0, 4, 4, image_of(rig, i), .source = {0, 0, 1, 1});
        }
    }
}

// `step` images, a large box over the rest of the screen, and one more image.
PAINT(around_a_large_box)
{
    for (int i = 0; i <= rig->step; i++) {
        if (i == rig->step) {
            tern_hud_box(hud, 0, 8, 200, 200, .color = WHITE);
        }
        tern_hud_image(hud, (float)(4 * i), 0, 4, 4, image_of(rig, i), .source = {0, 0, 1, 1});
    }
}

RIG_TEST(on_a_software_renderer_a_large_box_shares_its_call_with_one_image)
{
    make_images(rig);
    for (int before = 0; before < 3; before++) {
        ink_of(rig, around_a_large_box, before);
        const bool software =
            tern_gfx_capability(tern_resource(rig->world, TernCanvas)->gfx, TERN_CAP_SOFTWARE_RENDERER);
        assert_int_equal(rig->hud->draw_calls, software && before > 0 ? 2 : 1);
        assert_pixel(rig, 4 * before + 3, 2, 10 * before + 50, 0, 0);
        assert_pixel(rig, 30, 30, 255, 255, 255);
    }
}

RIG_TEST(a_whole_screen_takes_one_draw_call)
{
    make_images(rig);
    rig_draw(rig, NULL);
    const TernGfxStats without = rig->stats;
    assert_int_equal(rig->hud->draw_calls, 0);
    const int counts[] = {0, 3, 15, 16};
    for (size_t i = 0; i < TERN_COUNT(counts); i++) {
        ink_of(rig, full_screen, counts[i]);
        assert_int_equal(rig->stats.draw_calls - without.draw_calls, counts[i] <= 15 ? 1 : 2);
        assert_int_equal(rig->hud->draw_calls, counts[i] <= 15 ? 1 : 2);
        for (int image = 0; image < counts[i]; image++) {
            assert_pixel(rig, 4 * image + 3, 2, 10 * image + 50, 0, 0);
        }
    }
    // The glyphs and the images, which a game that paints nothing never has.
    assert_int_equal(rig->stats.textures - without.textures, 1 + 16);
}

PAINT(turned_image)
{
    tern_hud_image(hud, 12, 22, 40, 20, image_of(rig, 5), .rotation = TERN_PI / 2, .tint = {255, 128, 255, 255});
}

RIG_TEST(an_image_turns_clockwise_and_takes_a_tint)
{
    make_images(rig);
    rig_draw(rig, turned_image);
    assert_pixel(rig, 32, 14, 100, 0, 0);
    assert_pixel(rig, 32, 50, 0, 128, 0);
    assert_grey(rig, 14, 32, 0);
}

PAINT(counter)
{
    tern_hud_text(hud, 0, 0, tern_hud_format(hud, "%d \u05d0", 1000 + rig->step), .size = 10, .width = 60);
}

RIG_TEST(a_steady_frame_allocates_nothing_and_outlasts_a_lost_context)
{
    tern_spawn(rig->world, (TernWorldText, .text = tern_string(rig->world, "a"), .style.size = 20));
    for (int i = 0; i < 5; i++) {
        ink_of(rig, counter, i);
    }
    const size_t before = allocations;
    for (int i = 5; i < 25; i++) {
        ink_of(rig, counter, i);
    }
    assert_int_equal(allocations - before, 0);
    const double ink = rig_ink(rig);
    assert_near(ink, 5 * 64 + 16 * 16, 4);
    TernGfx *gfx = tern_resource(rig->world, TernCanvas)->gfx;
    tern_gfx_simulate_loss(gfx);
    rig_step(rig);
    assert_near(ink_of(rig, counter, 25), ink, 0);
}

// Glyphs of 400 pixels in forty sizes, of which the atlas holds twenty. Each shows in a pixel of its own.
PAINT(giants)
{
    for (int i = 0; i < 40; i++) {
        tern_hud_push_clip(hud, (TernRect){(float)i, 0, 1, 1});
        tern_hud_text(hud, -9, -9, "a", .size = 500 + (float)i / 4);
        tern_hud_pop_clip(hud);
    }
}

RIG_TEST(a_full_atlas_loses_nothing_and_does_not_grow)
{
    ink_of(rig, one_letter, 0);
    const uint32_t textures = rig->stats.textures;
    assert_near(ink_of(rig, giants, 0), 40, 0);
    assert_true(rig->hud->draw_calls > 1);
    assert_int_equal(rig->stats.textures, textures);
    assert_near(ink_of(rig, one_letter, 0), 64, 0);
    assert_near(ink_of(rig, one_letter, 0), 64, 0);
    assert_int_equal(rig->hud->draw_calls, 1);
}

RIG_TEST(the_hud_and_the_renderer_come_and_go)
{
    // These need the HUD.
    tern_app_remove_feature(rig->app, "settings");
    tern_app_remove_feature(rig->app, "ui");
    rig_draw(rig, NULL);
    const TernGfxStats without = rig->stats;
    ink_of(rig, one_letter, 0);
    assert_true(tern_app_remove_feature(rig->app, "hud"));
    rig_draw(rig, NULL);
    assert_int_equal(rig->stats.textures + rig->stats.buffers + rig->stats.effects,
                     without.textures + without.buffers + without.effects);
    assert_true(tern_app_add_feature(rig->app, tern_hud_feature(), NULL));
    rig->hud = tern_edit_resource(rig->world, TernHud);
    rig->hud->height = SIDE;
    assert_near(ink_of(rig, one_shape, 0), 300, 0);
    assert_true(tern_app_remove_feature(rig->app, "render"));
    rig_step(rig);
    assert_true(tern_app_add_feature(rig->app, tern_render_feature(), NULL));
    assert_near(ink_of(rig, one_shape, 0), 300, 0);
}

PAINT(scripted_box)
{
    float numbers[] = {1, 2, 10, 20};
    TernBoxStyle style = {.color = WHITE};
    TernArgumentSlot slots[] = {{hud, 1},         {&numbers[0], 1}, {&numbers[1], 1},
                                {&numbers[2], 1}, {&numbers[3], 1}, {&style, 1}};
    assert_true(tern_app_function(rig->app, "hud.box")->call(rig->world, slots));
}

RIG_TEST(scripts_can_paint)
{
    assert_near(ink_of(rig, scripted_box, 0), 200, 0);
    assert_grey(rig, 10, 21, 255);
    assert_int_equal(tern_app_function(rig->app, "hud.text")->callers, TERN_CALLERS_FRAMES);
}

int run_painting_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(shapes_cover_their_areas),
        rig_test(clips_nest_and_layers_order),
        rig_test(text_is_sharp_at_every_scale),
        rig_test(a_whole_screen_takes_one_draw_call),
        rig_test(on_a_software_renderer_a_large_box_shares_its_call_with_one_image),
        rig_test(an_image_turns_clockwise_and_takes_a_tint),
        rig_test(a_steady_frame_allocates_nothing_and_outlasts_a_lost_context),
        rig_test(a_full_atlas_loses_nothing_and_does_not_grow),
        rig_test(the_hud_and_the_renderer_come_and_go),
        rig_test(scripts_can_paint),
    };
    return cmocka_run_group_tests_name("painting", tests, NULL, NULL);
}
