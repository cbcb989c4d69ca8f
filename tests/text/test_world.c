// Text that stands in the world. A letter of size 20 covers 16 by 16 pixels.
#include "rig.h"

static TernEntity put_letter(Rig *rig, float z, TernColor8 color)
{
    return tern_spawn(rig->world, (TernTransform, .position = {0, 0, z}),
                      (TernWorldText, .text = tern_string(rig->world, "a"), .style.size = 20, .style.color = color));
}

static double ink(Rig *rig)
{
    rig_draw(rig, NULL);
    return rig_ink(rig);
}

RIG_TEST(it_stands_at_its_entity_behind_what_is_nearer)
{
    const TernEntity sign = put_letter(rig, 0, WHITE);
    assert_near(ink(rig), 256, 4);
    assert_grey(rig, 23, 23, 255);
    assert_grey(rig, 36, 36, 255);
    assert_grey(rig, 39, 39, 0);
    // A black wall over the left half of the picture.
    tern_spawn(rig->world, (TernTransform, .position = {-16, 0, 3}, .scale = {32, 64, 1}),
               (TernModel, .asset = TERN_QUAD, .tint = {0, 0, 0, 255}, .unlit = true));
    assert_near(ink(rig), 6 * 16, 2);
    tern_edit(rig->world, sign, TernWorldText)->on_top = true;
    assert_near(ink(rig), 256, 4);
    tern_edit(rig->world, rig->camera, TernCamera)->layers = 2;
    assert_near(ink(rig), 0, 0);
    tern_edit(rig->world, sign, TernWorldText)->layers = 2;
    assert_near(ink(rig), 256, 4);
    tern_set(rig->world, sign, (TernHidden));
    assert_near(ink(rig), 0, 0);
}

RIG_TEST(it_turns_with_its_entity_unless_it_is_a_billboard)
{
    tern_edit(rig->world, rig->camera, TernCamera)->z_far = 100;
    const TernEntity sign = put_letter(rig, -20, WHITE);
    tern_rotate_y(tern_edit(rig->world, sign, TernTransform), TERN_PI / 3);
    assert_near(ink(rig), 128, 4);
    tern_edit(rig->world, sign, TernWorldText)->billboard = true;
    assert_near(ink(rig), 256, 4);
}

RIG_TEST(all_share_a_draw_with_the_nearest_on_top_in_its_own_colour)
{
    tern_edit_resource(rig->world, TernRenderSettings)->hdr = TERN_ON;
    rig_draw(rig, NULL);
    const uint32_t without = rig->stats.draw_calls;
    put_letter(rig, -1, WHITE);
    put_letter(rig, 1, TERN_RGB(0xe08020));
    put_letter(rig, 0, WHITE);
    rig_draw(rig, NULL);
    assert_pixel(rig, 30, 30, 0xe0, 0x80, 0x20);
    assert_int_equal(rig->stats.draw_calls - without, 1);
}

RIG_TEST(an_edge_stays_sharp_from_close_by)
{
    const TernEntity sign = put_letter(rig, 0, WHITE);
    TernTextStyle *style = &tern_edit(rig->world, sign, TernWorldText)->style;
    style->size = 640;
    style->anchor.x = 0;
    rig_draw(rig, NULL);
    assert_grey(rig, 30, 32, 0);
    assert_grey(rig, 33, 32, 255);
}

RIG_TEST(it_comes_back_from_a_save)
{
    const TernEntity sign = put_letter(rig, 0, TERN_RGB(0x804020));
    tern_edit(rig->world, sign, TernWorldText)->style.font = tern_asset(rig->world, "block.ttf");
    rig->hud->font = (TernAsset){0};
    assert_true(tern_save(rig->app, "game.yaml"));
    tern_despawn(rig->world, sign);
    assert_near(ink(rig), 0, 0);
    assert_true(tern_load(rig->app, "game.yaml"));
    rig_draw(rig, NULL);
    assert_pixel(rig, 23, 23, 0x80, 0x40, 0x20);
}

int run_world_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(it_stands_at_its_entity_behind_what_is_nearer),
        rig_test(it_turns_with_its_entity_unless_it_is_a_billboard),
        rig_test(all_share_a_draw_with_the_nearest_on_top_in_its_own_colour),
        rig_test(it_comes_back_from_a_save),
        rig_test(an_edge_stays_sharp_from_close_by),
    };
    return cmocka_run_group_tests_name("world", tests, NULL, NULL);
}
